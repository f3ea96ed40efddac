package dev.sluice.access;

import static dev.sluice.access.Need.IMPOSSIBLE;
import static dev.sluice.access.Need.NOTHING;
import static dev.sluice.access.Need.grant;
import static dev.sluice.access.Need.is;
import static dev.sluice.access.Need.owner;
import static dev.sluice.access.Securable.Kind.CATALOG;
import static dev.sluice.access.Securable.Kind.EXTERNAL_LOCATION;
import static dev.sluice.access.Securable.Kind.METASTORE;
import static dev.sluice.access.Securable.Kind.SCHEMA;
import static dev.sluice.access.Securable.Kind.STORAGE_CREDENTIAL;
import static dev.sluice.access.Securable.Kind.TABLE;
import static dev.sluice.model.StorageOperation.READ;
import static dev.sluice.model.StorageOperation.READ_WRITE;

import dev.sluice.access.Need.Is;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.StoragePath;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.Target.TableName;
import dev.sluice.model.Location;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.Name;
import dev.sluice.model.TableStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The privilege table of docs/security.md, written out apart from the rules that implement it. */
final class PrivilegeTable {
    record Line(Action action, World world, Need need) {
        @Override
        public String toString() {
            return action + " among " + world;
        }
    }

    private static final Need ADMINISTRATOR = is(Is.ADMINISTRATOR);
    private static final Need AUDITOR = grant(Privilege.AUDIT, METASTORE);
    private static final Need CREATOR = is(Is.CREATOR);
    private static final Need ADMINISTRATOR_OR_SELF = ADMINISTRATOR.or(is(Is.SELF));
    private static final Need USE_CATALOG = owner(CATALOG).or(grant(Privilege.USE_CATALOG, CATALOG));
    private static final Need REACH = USE_CATALOG.and(owner(SCHEMA).or(grant(Privilege.USE_SCHEMA, CATALOG, SCHEMA)));
    private static final Need SELECT = owner(TABLE).or(grant(Privilege.SELECT, CATALOG, SCHEMA, TABLE));
    private static final Need MODIFY = owner(TABLE).or(grant(Privilege.MODIFY, CATALOG, SCHEMA, TABLE));
    private static final Need CREATE = REACH.and(owner(SCHEMA).or(grant(Privilege.CREATE_TABLE, CATALOG, SCHEMA)));
    private static final Need DROP = manage(CATALOG, SCHEMA, TABLE);
    private static final Need RUN_CATALOG = ADMINISTRATOR.or(manage(CATALOG));
    private static final Need RUN_SCHEMA = ADMINISTRATOR.or(manage(CATALOG, SCHEMA));
    private static final Need SEE_CATALOG = USE_CATALOG.or(RUN_CATALOG).or(AUDITOR);
    private static final Need SEE_SCHEMA = REACH.or(RUN_SCHEMA).or(AUDITOR);
    private static final Need SEE_TABLE =
            REACH.and(SELECT.or(MODIFY)).or(ADMINISTRATOR).or(AUDITOR).or(owner(CATALOG, SCHEMA));

    private static final World TOP = World.of();
    private static final World A_CATALOG = World.of(CATALOG);
    private static final World A_SCHEMA = World.of(CATALOG, SCHEMA);
    private static final World A_TABLE = World.of(CATALOG, SCHEMA, TABLE);
    private static final World A_CREDENTIAL = World.of(STORAGE_CREDENTIAL);
    private static final World A_LOCATION = World.of(EXTERNAL_LOCATION);
    private static final World A_STAGED_TABLE = A_TABLE.with(TableStatus.STAGED);

    private static final Name NAME = new Name("x");
    private static final UUID ID = new UUID(1, 1);
    private static final Location PLACE = Location.parse("/data/x");
    private static final CatalogName CATALOG_NAME = new CatalogName("x");
    private static final SchemaName SCHEMA_NAME = CATALOG_NAME.schema("x");
    private static final TableName TABLE_NAME = SCHEMA_NAME.table("x");

    private final List<Line> lines = new ArrayList<>();

    private PrivilegeTable() {}

    static List<Line> lines() {
        PrivilegeTable table = new PrivilegeTable();
        table.namespaces();
        table.tables();
        table.credentials();
        table.storage();
        table.paths();
        table.upkeep();
        table.maintenance();
        table.hooksAndExports();
        table.grants();
        table.identities();
        return table.lines;
    }

    private void namespaces() {
        add(TOP, NOTHING, new NamespaceAction.ListNamespaces(Target.METASTORE));
        add(
                TOP,
                ADMINISTRATOR.or(grant(Privilege.CREATE_CATALOG, METASTORE)),
                new NamespaceAction.CreateNamespace(Target.METASTORE, NAME));
        add(
                A_CATALOG,
                SEE_CATALOG,
                new DeltaAction.ReadConfig(CATALOG_NAME),
                new NamespaceAction.ReadNamespace(CATALOG_NAME),
                new NamespaceAction.ListNamespaces(CATALOG_NAME));
        add(
                A_CATALOG,
                RUN_CATALOG,
                new NamespaceAction.UpdateNamespace(CATALOG_NAME, null),
                new NamespaceAction.DeleteNamespace(CATALOG_NAME, true));
        add(
                A_CATALOG,
                owner(CATALOG).or(USE_CATALOG.and(grant(Privilege.CREATE_SCHEMA, CATALOG))),
                new NamespaceAction.CreateNamespace(CATALOG_NAME, NAME));
        add(
                A_SCHEMA,
                SEE_SCHEMA,
                new NamespaceAction.ReadNamespace(SCHEMA_NAME),
                new DeltaAction.ListTables(SCHEMA_NAME));
        add(
                A_SCHEMA,
                RUN_SCHEMA,
                new NamespaceAction.UpdateNamespace(SCHEMA_NAME, null),
                new NamespaceAction.DeleteNamespace(SCHEMA_NAME, true));
    }

    private void tables() {
        add(
                A_SCHEMA,
                CREATE,
                new DeltaAction.CreateStaging(SCHEMA_NAME, NAME),
                new DeltaAction.CreateTable(SCHEMA_NAME, NAME));
        add(
                A_STAGED_TABLE,
                CREATE.and(CREATOR),
                new DeltaAction.AdoptStaging(new Target.TableAt(SCHEMA_NAME, PLACE), NAME));
        add(A_TABLE, SEE_TABLE, new DeltaAction.ReadTable(TABLE_NAME));
        add(
                A_TABLE,
                REACH.and(MODIFY),
                new DeltaAction.WriteTable(TABLE_NAME),
                new DeltaAction.ReportMetrics(TABLE_NAME));
        add(A_TABLE, DROP, new DeltaAction.DeleteTable(TABLE_NAME));
        add(A_TABLE, DROP.and(CREATE), new DeltaAction.RenameTable(TABLE_NAME, NAME));
    }

    private void credentials() {
        StoragePath path = new StoragePath(PLACE);
        add(
                A_TABLE,
                REACH.and(SELECT),
                new DeltaAction.VendTableCredential(TABLE_NAME, READ),
                new DeltaAction.VendPathCredential(path, READ));
        add(
                A_TABLE,
                REACH.and(SELECT).and(MODIFY),
                new DeltaAction.VendTableCredential(TABLE_NAME, READ_WRITE),
                new DeltaAction.VendPathCredential(path, READ_WRITE));
        add(
                A_STAGED_TABLE,
                CREATE.and(CREATOR),
                new DeltaAction.VendStagingCredential(new TableId(ID, TableStatus.STAGED)),
                new DeltaAction.VendPathCredential(path, READ));
    }

    private void storage() {
        Target.CredentialName credential = new Target.CredentialName("x");
        Need runCredential = ADMINISTRATOR.or(manage(STORAGE_CREDENTIAL));
        Need useCredential =
                owner(STORAGE_CREDENTIAL).or(grant(Privilege.CREATE_EXTERNAL_LOCATION, STORAGE_CREDENTIAL));
        add(TOP, NOTHING, new StorageAction.ListStorage(STORAGE_CREDENTIAL));
        add(
                TOP,
                ADMINISTRATOR.or(grant(Privilege.CREATE_STORAGE_CREDENTIAL, METASTORE)),
                new StorageAction.CreateCredential(NAME));
        add(A_CREDENTIAL, runCredential.or(useCredential).or(AUDITOR), new StorageAction.ReadCredential(credential));
        add(
                A_CREDENTIAL,
                runCredential,
                new StorageAction.UpdateCredential(credential, null),
                new StorageAction.DeleteCredential(credential, true));
        add(
                A_CREDENTIAL,
                ADMINISTRATOR.or(
                        grant(Privilege.CREATE_EXTERNAL_LOCATION, METASTORE).and(useCredential)),
                new StorageAction.BindExternalLocation(credential, Location.parse("s3://lake/x")),
                new StorageAction.BindExternalLocation(credential, Location.parse("gs://lake/x")));
        add(
                TOP,
                ADMINISTRATOR,
                new StorageAction.BindExternalLocation(Target.METASTORE, Location.parse("s3://lake/x")),
                new StorageAction.NameIdentity("azure_managed_identity"),
                new StorageAction.CheckStore(PLACE));
        add(A_CREDENTIAL, ADMINISTRATOR, new StorageAction.BindExternalLocation(credential, PLACE));
        add(TOP, ADMINISTRATOR, new StorageAction.BindExternalLocation(Target.METASTORE, PLACE));
        grantsOn(A_CREDENTIAL, credential, STORAGE_CREDENTIAL, runCredential, NOTHING);

        Target.ExternalLocationName location = new Target.ExternalLocationName("x");
        Need runLocation = ADMINISTRATOR.or(manage(EXTERNAL_LOCATION));
        Need anyUse = Stream.of(
                        Privilege.READ_FILES,
                        Privilege.WRITE_FILES,
                        Privilege.CREATE_EXTERNAL_TABLE,
                        Privilege.CREATE_MANAGED_STORAGE)
                .map(PrivilegeTable::onLocation)
                .reduce(IMPOSSIBLE, Need::or);
        add(A_LOCATION, runLocation.or(anyUse).or(AUDITOR), new StorageAction.ReadExternalLocation(location));
        add(
                A_LOCATION,
                runLocation,
                new StorageAction.UpdateExternalLocation(location, null),
                new StorageAction.DeleteExternalLocation(location, true));
        grantsOn(A_LOCATION, location, EXTERNAL_LOCATION, runLocation, NOTHING);
    }

    private void paths() {
        Action read = new DeltaAction.VendPathCredential(new StoragePath(PLACE), READ);
        Action write = new DeltaAction.VendPathCredential(new StoragePath(PLACE), READ_WRITE);
        Action placeTable = new StorageAction.PlaceExternalTable(new Target.CoverOf(PLACE));
        Action placeRoot = new StorageAction.PlaceManagedStorage(new Target.CoverOf(PLACE));
        Action hookRead = new StorageAction.UseExportRoot(new Target.CoverOf(PLACE), READ);
        Action export = new StorageAction.UseExportRoot(new Target.CoverOf(PLACE), READ_WRITE);
        Need createTable = onLocation(Privilege.CREATE_EXTERNAL_TABLE);
        add(A_LOCATION, onLocation(Privilege.READ_FILES).or(createTable), read, hookRead);
        add(
                A_LOCATION,
                onLocation(Privilege.READ_FILES)
                        .and(onLocation(Privilege.WRITE_FILES))
                        .or(createTable),
                write,
                export);
        add(TOP, NOTHING, hookRead, export);
        Action findTables = new DiscoveryAction.FindDeltaTables(new Target.CoverOf(PLACE));
        add(A_LOCATION, createTable, placeTable, findTables);
        add(A_LOCATION, onLocation(Privilege.CREATE_MANAGED_STORAGE), placeRoot);
        Action adoptFiles = new StorageAction.AdoptFiles(new Target.CoverOf(PLACE));
        add(A_LOCATION, onLocation(Privilege.WRITE_FILES), adoptFiles);
        add(TOP, IMPOSSIBLE, read, write, placeTable, placeRoot, adoptFiles, findTables);
    }

    private void maintenance() {
        add(
                A_TABLE,
                DROP,
                new UpkeepAction.MaintainTable(TABLE_NAME, ID, MaintenanceOperation.VACUUM, false, false, null));
        add(A_TABLE, DROP, new UpkeepAction.SetMaintenancePolicy(TABLE_NAME, null));
        add(A_TABLE, ADMINISTRATOR.or(DROP).or(AUDITOR), new UpkeepAction.ReadMaintenance(TABLE_NAME));
        add(A_TABLE, SEE_TABLE.or(DROP), new UpkeepAction.ReadTableHealth(TABLE_NAME));
    }

    private void upkeep() {
        TableId dropped = new TableId(ID, TableStatus.DROPPED);
        Action see = new UpkeepAction.SeeDroppedTable(dropped);
        Action restore = new UpkeepAction.RestoreTable(dropped);
        add(TOP, NOTHING, new UpkeepAction.ListDroppedTables(new Target.Metastore()));
        add(A_TABLE.with(TableStatus.DROPPED), DROP, restore);
        add(A_TABLE.with(TableStatus.DROPPED), DROP.or(AUDITOR), see);
        add(World.of(TABLE).with(TableStatus.DROPPED), ADMINISTRATOR.or(manage(TABLE)), restore);
        add(
                World.of(TABLE).with(TableStatus.DROPPED),
                ADMINISTRATOR.or(manage(TABLE)).or(AUDITOR),
                see);
        add(A_TABLE.with(TableStatus.DROPPED), REACH.or(RUN_CATALOG), new UpkeepAction.MoveTable(dropped));
        add(World.of(TABLE).with(TableStatus.DROPPED), ADMINISTRATOR, new UpkeepAction.MoveTable(dropped));
        add(A_SCHEMA, CREATE, new UpkeepAction.ReceiveTable(SCHEMA_NAME, NAME));
        add(
                TOP,
                ADMINISTRATOR,
                new UpkeepAction.ListTasks(new Target.Metastore()),
                new UpkeepAction.ChangeTask(new Target.Metastore(), 1),
                new UpkeepAction.Recover(new Target.Metastore(), false));
        add(A_TABLE, ADMINISTRATOR, new UpkeepAction.RecoverTable(TableId.active(ID), false));
        add(A_SCHEMA, ADMINISTRATOR, new UpkeepAction.RegisterRecoveredTable(SCHEMA_NAME, NAME, ID, false));
        add(
                A_TABLE,
                DROP,
                new UpkeepAction.AdoptTable(TABLE_NAME, false),
                new UpkeepAction.ReleaseTable(TABLE_NAME, false));
        add(A_SCHEMA, CREATE, new UpkeepAction.TakeOverTable(SCHEMA_NAME, NAME, PLACE, false));
        add(
                TOP,
                ADMINISTRATOR,
                new UpkeepAction.ReadUpgrade(new Target.Metastore()),
                new UpkeepAction.FinishUpgrade(new Target.Metastore()));
    }

    private void hooksAndExports() {
        add(
                A_CATALOG,
                RUN_CATALOG,
                new HookAction.ReadHooks(CATALOG_NAME),
                new HookAction.ManageHooks(CATALOG_NAME, HookAction.ManageHooks.Operation.RERUN, "x"));
        add(A_TABLE, RUN_CATALOG, new HookAction.TestHooks(TABLE_NAME, "x", false));
        add(A_TABLE, REACH.and(SELECT), new HookAction.ReadTableFiles(TABLE_NAME));
        add(A_TABLE, DROP.and(REACH).and(SELECT), new ExportAction.CreateExport(TABLE_NAME));
        add(A_TABLE, SEE_TABLE.or(DROP), new ExportAction.ReadExports(TABLE_NAME));
        add(A_TABLE, DROP, new ExportAction.DeleteExport(TABLE_NAME));
    }

    private void grants() {
        grantsOn(TOP, Target.METASTORE, METASTORE, ADMINISTRATOR, NOTHING);
        grantsOn(A_CATALOG, CATALOG_NAME, CATALOG, RUN_CATALOG, NOTHING);
        grantsOn(A_SCHEMA, SCHEMA_NAME, SCHEMA, RUN_SCHEMA, SEE_CATALOG);
        grantsOn(A_TABLE, TABLE_NAME, TABLE, ADMINISTRATOR.or(DROP), SEE_SCHEMA);
    }

    private void grantsOn(World world, Target target, Kind kind, Need run, Need seeParent) {
        add(world, run, new GrantAction.ChangeGrants(target, kind, List.of(), null));
        add(
                world,
                run.or(AUDITOR),
                new GrantAction.ReadGrants(target, kind, null),
                new DiscoveryAction.ReadEvents(target, kind));
        add(
                world,
                run.or(AUDITOR).or(is(Is.SELF).and(seeParent)),
                new GrantAction.ReadGrants(target, kind, new Grantee(World.SELF)));
    }

    private void identities() {
        add(
                TOP,
                NOTHING,
                new IdentityAction.Identify(),
                new IdentityAction.ExchangeToken(),
                new DiscoveryAction.ReadOverview(new Target.Metastore()),
                new DiscoveryAction.Search(new Target.Metastore()));
        add(
                TOP,
                ADMINISTRATOR.or(AUDITOR),
                new IdentityAction.ListPrincipals(),
                new IdentityAction.ListGroups(),
                new IdentityAction.ReadHoldings(new Grantee(World.SELF)));
        add(
                TOP,
                ADMINISTRATOR_OR_SELF.or(AUDITOR),
                new IdentityAction.ReadPrincipal(World.SELF),
                new IdentityAction.ListTokens(World.SELF));
        add(
                TOP,
                ADMINISTRATOR,
                new IdentityAction.CreatePrincipal(new Grantee(World.SELF), List.of(), false),
                new IdentityAction.TransferHoldings(new Grantee(World.SELF), new Grantee("x"), false),
                new IdentityAction.UpdatePrincipal(World.SELF, null, true, null));
        add(
                TOP,
                ADMINISTRATOR_OR_SELF,
                new IdentityAction.CreateToken(World.SELF, ID),
                new IdentityAction.RevokeToken(World.SELF, ID));
    }

    private static Need onLocation(Privilege privilege) {
        return owner(EXTERNAL_LOCATION).or(grant(privilege, EXTERNAL_LOCATION));
    }

    private static Need manage(Kind... kinds) {
        return owner(kinds).or(grant(Privilege.MANAGE, kinds));
    }

    private void add(World world, Need need, Action... actions) {
        Stream.of(actions).forEach(action -> lines.add(new Line(action, world, need)));
    }
}
