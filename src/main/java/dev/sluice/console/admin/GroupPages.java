package dev.sluice.console.admin;

import dev.sluice.access.Grantee;
import dev.sluice.access.IdentityAction;
import dev.sluice.access.IdentityAction.UpdatePrincipal;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.page.Link;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.identity.Account;
import dev.sluice.identity.Principals;
import dev.sluice.identity.review.Directory;
import dev.sluice.identity.review.Groups;
import dev.sluice.model.CatalogException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

@Path(Links.GROUPS)
public class GroupPages {
    private final Pages pages;
    private final Groups groups;
    private final Principals principals;
    private final HoldingPages holdings;

    GroupPages(Pages pages, Groups groups, Principals principals, HoldingPages holdings) {
        this.pages = pages;
        this.groups = groups;
        this.principals = principals;
        this.holdings = holdings;
    }

    @GET
    public Response list() {
        return pages.page(pages.place("Groups", Links.GROUPS).build(), "admin/groups")
                .listing(
                        groups.list(pages.caller(), pages.query(Page.AFTER)),
                        Page.ROWS,
                        Directory.Group::name,
                        group -> group)
                .send();
    }

    @GET
    @Path("/{name}")
    public Response members(@PathParam("name") String name) {
        Iterator<String> members = groups.members(pages.caller(), new Grantee(name), pages.query(Page.AFTER));
        return pages.page(placeOf(name), "admin/group")
                .listing(members, Page.ROWS, member -> member, member -> member)
                .send();
    }

    @Path("/{name}/add")
    public Dialog add(@PathParam("name") String name) {
        return new Dialog(pages, placeOf(name), "/add", "Add a member")
                .says("The principal gets all that the group owns and holds.")
                .asks(Field.text("member", "Principal").mandatory())
                .on(
                        "Add member",
                        form -> form.required("member", member -> {
                            Stream<String> current = principals.get(pages.caller(), member).groups().stream();
                            setGroups(member, Stream.concat(current, Stream.of(name)));
                            return pages.done(Links.toGroup(name), "Added " + member + ".");
                        }));
    }

    @Path("/{name}/remove")
    public Dialog remove(@PathParam("name") String name) {
        Account member = principals.get(pages.caller(), pages.query("member"));
        return new Dialog(pages, placeOf(name), "/add", "Remove " + member.name() + " from the group?")
                .says("The principal loses, at once, what it had through the group.")
                .destructive()
                .on("Remove member", form -> {
                    if (member.outsideGroups().contains(name)) {
                        throw CatalogException.invalid(
                                "The identity provider puts this principal in the group. Remove it there.");
                    }
                    setGroups(member.name(), member.groups().stream().filter(group -> !group.equals(name)));
                    return pages.done(Links.GROUPS, "Removed " + member.name() + " from " + name + ".");
                });
    }

    @GET
    @Path("/{name}/holdings")
    public Response holdings(@PathParam("name") String name) {
        return holdings.list(placeOf(name));
    }

    @Path("/{name}/transfer")
    public Dialog transfer(@PathParam("name") String name) {
        return holdings.transfer(placeOf(name));
    }

    private void setGroups(String member, Stream<String> names) {
        principals.update(
                pages.caller(),
                new UpdatePrincipal(member, names.distinct().map(Grantee::new).toList(), null, null));
    }

    private Place placeOf(String name) {
        Grantee group = new Grantee(name);
        Place.Builder place = pages.place(name, "group", Links.toGroup(name), new Link("Groups", Links.GROUPS))
                .tab("Members", "", new IdentityAction.ListGroups())
                .button("Add a member", "/add", new UpdatePrincipal("new", List.of(group), null, null));
        return HoldingPages.offeredIn(place, group).build();
    }
}
