package dev.sluice.catalog.events;

/** What was done, or tried. The constants' names are stored. */
public enum EventType {
    CREATE,
    UPDATE,
    RENAME,
    DROP,
    RESTORE,
    PURGE,
    COMMIT,
    ADOPT,
    RELEASE,
    RECOVER,
    MAINTAIN,
    GRANT,
    REVOKE,
    CHANGE_OWNER,
    CREATE_TOKEN,
    REVOKE_TOKEN,
    SAVE_HOOK,
    DELETE_HOOK,
    CREATE_EXPORT,
    DELETE_EXPORT,
    VEND_CREDENTIAL,
    CHANGE_TASK,
    FINISH_UPGRADE,
    /** A denied request of no other type, such as a read. */
    REQUEST
}
