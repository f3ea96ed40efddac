package dev.sluice.console.admin;

import dev.sluice.access.Grantee;
import dev.sluice.access.IdentityAction;
import dev.sluice.access.IdentityAction.TransferHoldings;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.page.Formats;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.identity.review.HoldingStore;
import dev.sluice.identity.review.Holdings;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;

/** What a principal or a group owns and holds. The place's name is the holder's. */
@Singleton
record HoldingPages(Pages pages, Holdings holdings, Successors successors) {

    static Place.Builder offeredIn(Place.Builder place, Grantee holder) {
        return place.tab("Holdings", "/holdings", new IdentityAction.ReadHoldings(holder))
                .offer("/transfer", new TransferHoldings(holder, holder, true));
    }

    Response list(Place place) {
        return pages.page(place, "admin/holdings")
                .listing(
                        holdings.list(pages.caller(), new Grantee(place.name()), pages.query(Page.AFTER)),
                        Page.ROWS,
                        HoldingStore.Holding::key,
                        holding -> holding)
                .send();
    }

    Dialog transfer(Place place) {
        Grantee holder = new Grantee(place.name());
        return successors
                .askIn(new Dialog(pages, place, "/transfer", "Transfer all that " + holder + " has?"), "Successor")
                .says(
                        "Everything that it owns, and every grant to it, goes to the successor. What it has through groups stays. There is no undo.")
                .backTo(place.href() + "/holdings")
                .destructive()
                .on("Transfer", form -> {
                    Grantee successor = successors.read(form, place.offers("/transfer"));
                    Holdings.Transfer moved =
                            holdings.transfer(pages.caller(), new TransferHoldings(holder, successor, false));
                    return pages.done(
                            place.parent().href(),
                            "Moved " + Formats.counted(moved.owned(), "object") + " and "
                                    + Formats.counted(moved.grants(), "grant") + ". "
                                    + String.join(" ", moved.warnings()));
                });
    }
}
