package dev.sluice.identity.review;

import dev.sluice.access.IdentityAction.ReadHoldings;
import dev.sluice.access.IdentityAction.TransferHoldings;
import dev.sluice.access.Permit;
import dev.sluice.access.Privilege;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.model.Stamp;
import java.util.List;

/** The port that finds and moves what a principal or a group has. Dropped tables count, because they can be restored. */
public interface HoldingStore {
    /**
     * What one grantee has on one object.
     *
     * @param key its place in the listing
     * @param hooks the catalog's hook files that it saved last, and that therefore run with its rights
     * @param exports the table's exports that it created, which can be read without the catalog
     */
    record Holding(
            String key,
            EventObject object,
            boolean dropped,
            String grantee,
            boolean owns,
            List<Privilege> privileges,
            List<String> hooks,
            List<String> exports) {}

    /** What a transfer would move, and the hook files that would stay with their author. */
    record Counts(long owned, long grants, long hooks) {}

    List<Holding> list(Permit<ReadHoldings> permit, List<String> grantees, String afterKey, int limit);

    /** What the holder has by itself. */
    Counts count(Permit<TransferHoldings> permit);

    /** Moves some of it, with the events. False once nothing is left. */
    boolean transferSome(Permit<TransferHoldings> permit, Stamp stamp);
}
