package dev.sluice.console.admin;

import dev.sluice.access.GrantAction.Change;
import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.GrantAction.ReadGrants;
import dev.sluice.access.Grantee;
import dev.sluice.access.Privilege;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.access.Target.TableName;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.form.Field.Option;
import dev.sluice.console.form.Form;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.identity.Grants;
import dev.sluice.identity.review.AccessReview;
import dev.sluice.identity.review.EffectiveGrant;
import dev.sluice.identity.review.GranteeWarnings;
import dev.sluice.model.ErrorKind;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who has access to an object and why, and the forms that change it. Those who may not read its grants see their own. */
public class AccessPages {
    private final Factory server;
    private final Place place;
    private final Target target;

    AccessPages(Factory server, Place place, Target target) {
        this.server = server;
        this.place = place;
        this.target = target;
    }

    @Singleton
    public record Factory(
            Pages pages, Grants grants, AccessReview review, GranteeWarnings warnings, Successors successors) {
        public AccessPages of(Place place, Target target) {
            return new AccessPages(this, place, target);
        }
    }

    /** What one grantee has from one source. */
    public record Held(
            String grantee, String source, boolean byOwnership, boolean revocable, List<Privilege> privileges) {}

    @GET
    public Response show() {
        Pages pages = server.pages();
        boolean seesAll = place.offers("/access/all");
        Grantee only = seesAll ? null : new Grantee(place.scope().principal().name());
        AccessReview.Effective effective =
                server.review().effective(pages.caller(), new ReadGrants(target, kind(), only));
        Iterator<AccessReview.TableUser> users = seesAll && target instanceof TableName table
                ? server.review().usersOf(pages.caller(), table, pages.query(Page.AFTER))
                : Collections.emptyIterator();
        return pages.page(place, "access")
                .with("owner", effective.owner())
                .with(
                        "grants",
                        effective.byGrantee().values().stream()
                                .flatMap(this::bySource)
                                .toList())
                .listing(users, Page.ROWS, AccessReview.TableUser::name, user -> user)
                .send();
    }

    @Path("/grant")
    public Dialog grant() {
        return dialog("Grant privileges")
                .says(
                        kind() == Kind.CATALOG || kind() == Kind.SCHEMA
                                ? "A grant here also holds for everything inside, now and later. To read a table, one needs USE CATALOG, USE SCHEMA and SELECT."
                                : kind() == Kind.TABLE
                                        ? "The grantee also needs USE CATALOG and USE SCHEMA above the table."
                                        : "A grant takes effect at once.")
                .asks(Field.text("grantee", "Principal or group").mandatory())
                .asks(Field.checkboxes("privileges", "Privileges", options(Privilege.grantableOn(kind()))))
                .on("Grant", form -> {
                    Grantee grantee = form.required("grantee", Grantee::new);
                    List<String> warnings = new ArrayList<>(change(changes(form, grantee, true), null));
                    warnings.addAll(
                            0, Objects.requireNonNullElse(server.warnings().aboutOne(grantee.name()), List.of()));
                    return server.pages().done(home(), "Granted to " + grantee + ". " + String.join(" ", warnings));
                });
    }

    @Path("/revoke")
    public Dialog revoke() {
        Grantee grantee = new Grantee(server.pages().query("grantee"));
        Set<Privilege> held = server.grants()
                .read(server.pages().caller(), new ReadGrants(target, kind(), grantee))
                .byGrantee()
                .getOrDefault(grantee.name(), Set.of());
        return dialog("Revoke from " + grantee + "?")
                .says(
                        "Requests that need these privileges will be refused at once. Storage credentials that were vended last until they expire.")
                .asks(Field.checkboxes("privileges", "Privileges", options(held))
                        .values(held.stream().map(Privilege::name).toList()))
                .destructive()
                .on("Revoke", form -> {
                    change(changes(form, grantee, false), null);
                    return server.pages().done(home(), "Revoked from " + grantee + ".");
                });
    }

    @Path("/owner")
    public Dialog changeOwner() {
        if (kind() == Kind.METASTORE) {
            throw ErrorKind.NOT_FOUND.error("The metastore has no owner to change.");
        }
        return server.successors()
                .askIn(dialog("Change the owner?"), "New owner")
                .says(
                        "The new owner can do anything here. The present one keeps only what grants give, and may be unable to undo this.")
                .destructive()
                .on("Change owner", form -> {
                    Grantee owner = server.successors().read(form, place.offers("/access/change"));
                    change(List.of(), owner);
                    boolean wasViewers =
                            place.scope().principal().owns(place.scope().leaf());
                    return server.pages()
                            .done(wasViewers ? place.parent().href() : home(), owner + " now owns " + target + ".");
                });
    }

    private Stream<Held> bySource(List<EffectiveGrant> grants) {
        return grants.stream()
                .collect(Collectors.groupingBy(
                        grant -> List.of(grant.source(), grant.byOwnership()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> {
                    EffectiveGrant first = same.get(0);
                    boolean isHere = first.source() == kind();
                    return new Held(
                            first.grantee(),
                            isHere
                                    ? "this " + kind().label()
                                    : "the " + first.source().label() + " " + first.sourceName(),
                            first.byOwnership(),
                            isHere && !first.byOwnership(),
                            same.stream().map(EffectiveGrant::privilege).toList());
                });
    }

    private static List<Change> changes(Form form, Grantee grantee, boolean granted) {
        if (form.all("privileges").isEmpty()) {
            throw form.invalid("privileges", "Choose at least one.");
        }
        return form.all("privileges").stream()
                .map(name -> new Change(grantee, Privilege.parse(name), granted))
                .toList();
    }

    /** Returns the warnings. */
    private List<String> change(List<Change> changes, @Nullable Grantee owner) {
        return server.grants()
                .changeAndWarn(server.pages().caller(), new ChangeGrants(target, kind(), changes, owner))
                .warnings();
    }

    private static List<Option> options(Set<Privilege> privileges) {
        return privileges.stream()
                .sorted()
                .map(privilege -> new Option(privilege.name(), privilege.label()))
                .toList();
    }

    private Dialog dialog(String title) {
        return new Dialog(server.pages(), place, "/access/change", title).backTo(home());
    }

    private Kind kind() {
        return place.scope().leaf().kind();
    }

    private String home() {
        return place.href() + "/access";
    }
}
