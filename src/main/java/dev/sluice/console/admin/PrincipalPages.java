package dev.sluice.console.admin;

import dev.sluice.access.Grantee;
import dev.sluice.access.IdentityAction;
import dev.sluice.access.IdentityAction.CreatePrincipal;
import dev.sluice.access.IdentityAction.UpdatePrincipal;
import dev.sluice.access.Principal;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.page.Link;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Notice;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.http.Routes;
import dev.sluice.identity.AccessToken;
import dev.sluice.identity.AccessTokens;
import dev.sluice.identity.Account;
import dev.sluice.identity.Principals;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Ids;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

@Path(Routes.CONSOLE)
public class PrincipalPages {
    private static final String ONE = "/principals/{name}";
    private static final long MAX_TOKEN_DAYS = 36_500;
    private static final int MAX_COMMENT_LENGTH = 1000;

    private final Pages pages;
    private final Principals principals;
    private final AccessTokens tokens;
    private final HoldingPages holdings;
    private final Clock clock;

    PrincipalPages(Pages pages, Principals principals, AccessTokens tokens, HoldingPages holdings, Clock clock) {
        this.pages = pages;
        this.principals = principals;
        this.tokens = tokens;
        this.holdings = holdings;
        this.clock = clock;
    }

    @GET
    @Path("/principals")
    public Response list() {
        return pages.page(listing(), "admin/principals")
                .listing(
                        principals.list(pages.caller(), pages.query(Page.AFTER)),
                        Page.ROWS,
                        Account::name,
                        account -> account)
                .send();
    }

    @Path("/new-principal")
    public Dialog create() {
        return new Dialog(pages, listing(), "/new", "New principal")
                .says("A principal is a person or a service. It can be disabled, but never renamed or deleted.")
                .asks(Field.text("name", "Name").mandatory())
                .asks(groups(List.of()))
                .asks(Field.checkbox("administrator", "Administrator", false))
                .on("Create principal", form -> {
                    Grantee name = form.required("name", Grantee::new);
                    principals.create(
                            pages.caller(),
                            new CreatePrincipal(
                                    name, form.lines("groups", Grantee::new), form.isChecked("administrator")),
                            null);
                    return pages.done(Links.toPrincipal(name.name()), "Created " + name + ". Give it a token next.");
                });
    }

    @GET
    @Path(ONE)
    public Response show(@PathParam("name") String name) {
        Account account = principals.get(pages.caller(), name);
        return pages.page(placeOf(account), "admin/principal")
                .with("account", account)
                .with("now", clock.millis())
                .rows(tokens.list(pages.caller(), name), null)
                .send();
    }

    @Path(ONE + "/edit")
    public Dialog edit(@PathParam("name") String name) {
        Account account = principals.get(pages.caller(), name);
        boolean isFirst = name.equals(Principal.FIRST_ADMINISTRATOR);
        Dialog dialog = new Dialog(pages, placeOf(account), "/edit", "Edit principal")
                .reliesOn(account.groups(), account.administrator())
                .asks(groups(account.groups()));
        if (!isFirst) {
            dialog.asks(Field.checkbox("administrator", "Administrator", account.administrator()));
        }
        return dialog.on("Save", form -> {
            principals.update(
                    pages.caller(),
                    new UpdatePrincipal(
                            name,
                            form.lines("groups", Grantee::new),
                            isFirst || form.isChecked("administrator"),
                            null));
            return pages.done(Links.toPrincipal(name), "Saved.");
        });
    }

    @Path(ONE + "/disable")
    public Dialog disable(@PathParam("name") String name) {
        return new Dialog(pages, placeOf(name), "/disable", "Disable " + name + "?")
                .says("Its tokens and sign-ins stop working at once. It keeps what it owns and holds.")
                .says(
                        "Hooks that it saved last can no longer read, and a pre hook that fails stops commits. Its holdings list them: save them again first.")
                .destructive()
                .on("Disable", form -> setDisabled(name, true));
    }

    @Path(ONE + "/enable")
    public Dialog enable(@PathParam("name") String name) {
        return new Dialog(pages, placeOf(name), "/enable", "Enable " + name + "?")
                .says("Its tokens work again, with all that it owns and holds.")
                .on("Enable", form -> setDisabled(name, false));
    }

    @Path(ONE + "/new-token")
    public Dialog createToken(@PathParam("name") String name) {
        return new Dialog(pages, placeOf(name), "/new-token", "New token")
                .says("Whoever has the token acts as " + name + ". It is shown once.")
                .asks(Field.text("comment", "What it is for"))
                .asks(Field.text("days", "Days until it expires")
                        .value("90")
                        .hint("Leave it empty for a token that never does."))
                .on("Create token", form -> {
                    if (form.text("comment").length() > MAX_COMMENT_LENGTH) {
                        throw form.invalid(
                                "comment", "This is over the limit of " + MAX_COMMENT_LENGTH + " characters.");
                    }
                    Long days = form.number("days", MAX_TOKEN_DAYS);
                    if (Long.valueOf(0).equals(days)) {
                        throw form.invalid("days", "Give at least one day.");
                    }
                    Long expiry = days == null
                            ? null
                            : clock.millis() + Duration.ofDays(days).toMillis();
                    String secret = tokens.create(pages.caller(), name, form.optional("comment"), expiry)
                            .secret();
                    return pages.done(
                            Links.toPrincipal(name),
                            new Notice("Copy the token now. It will not be shown again.", secret));
                });
    }

    @Path(ONE + "/tokens/{id}/revoke")
    public Dialog revokeToken(@PathParam("name") String name, @PathParam("id") String id) {
        UUID token = tokens.list(pages.caller(), name).stream()
                .map(AccessToken::id)
                .filter(Ids.parse("The token's id", id)::equals)
                .findFirst()
                .orElseThrow(() -> ErrorKind.NOT_FOUND.error("There is no such token. It may have been revoked."));
        return new Dialog(pages, placeOf(name), "/tokens/revoke", "Revoke the token?")
                .says("Every program that uses the token " + token
                        + ", and every sign-in that was made with it, stops working at once.")
                .destructive()
                .on("Revoke token", form -> {
                    tokens.revoke(pages.caller(), name, token);
                    return pages.done(Links.toPrincipal(name), "Revoked the token.");
                });
    }

    @GET
    @Path(ONE + "/holdings")
    public Response holdings(@PathParam("name") String name) {
        return holdings.list(placeOf(name));
    }

    @Path(ONE + "/transfer")
    public Dialog transfer(@PathParam("name") String name) {
        return holdings.transfer(placeOf(name));
    }

    private Response setDisabled(String name, boolean disabled) {
        principals.update(pages.caller(), new UpdatePrincipal(name, null, null, disabled));
        return pages.done(Links.toPrincipal(name), (disabled ? "Disabled " : "Enabled ") + name + ".");
    }

    private static Field groups(List<String> groups) {
        return Field.lines("groups", "Groups")
                .value(String.join("\n", groups))
                .hint("One on each line. A group exists as soon as it has a member.");
    }

    private Place listing() {
        return pages.place("Principals", Links.PRINCIPALS)
                .offer("/new", new CreatePrincipal(new Grantee("new"), List.of(), false))
                .build();
    }

    private Place placeOf(String name) {
        return placeOf(principals.get(pages.caller(), name));
    }

    private Place placeOf(Account account) {
        String name = account.name();
        Link parent = pages.allows(new IdentityAction.ListPrincipals(), pages.metastore())
                ? new Link("Principals", Links.PRINCIPALS)
                : new Link("Home", Links.HOME);
        Place.Builder place = pages.place(name, "principal", Links.toPrincipal(name), parent)
                .tab("Tokens", "", new IdentityAction.ListTokens(name))
                .offer("/tokens/revoke", new IdentityAction.RevokeToken(name, new UUID(0, 0)))
                .button("New token", "/new-token", new IdentityAction.CreateToken(name, new UUID(0, 0)))
                .button("Edit", "/edit", new UpdatePrincipal(name, List.of(), null, null));
        if (!name.equals(Principal.FIRST_ADMINISTRATOR)) {
            place.button(
                    account.disabled() ? "Enable" : "Disable",
                    account.disabled() ? "/enable" : "/disable",
                    new UpdatePrincipal(name, null, null, !account.disabled()));
        }
        return HoldingPages.offeredIn(place, new Grantee(name)).build();
    }
}
