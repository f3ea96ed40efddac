package dev.sluice.access;

/** Unity Catalog's privileges, as far as they concern tables and their storage. */
public enum Privilege {
    CREATE_CATALOG,
    USE_CATALOG,
    CREATE_SCHEMA,
    USE_SCHEMA,
    CREATE_TABLE,
    SELECT,
    MODIFY,
    MANAGE,
    CREATE_STORAGE_CREDENTIAL,
    CREATE_EXTERNAL_LOCATION,
    CREATE_EXTERNAL_TABLE,
    CREATE_MANAGED_STORAGE,
    READ_FILES,
    WRITE_FILES;

    /** The spelling of the API and of SQL. */
    public String label() {
        return name().replace('_', ' ');
    }
}
