package dev.sluice.console.signin;

import dev.sluice.access.Audit;
import dev.sluice.access.Audit.Outcome;
import dev.sluice.catalog.events.RefusalEvents;
import dev.sluice.console.form.Form;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Pages;
import dev.sluice.http.ErrorPage;
import dev.sluice.http.Routes;
import dev.sluice.identity.AuthSettings;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Path(Routes.CONSOLE)
public class SignInResource {
    /** Only a page of the console, so that a link cannot use the sign-in to send someone elsewhere. */
    private static final Pattern OWN_PAGE = Pattern.compile(Routes.CONSOLE + "(?!/sign-)([/?][!-~]*)?");

    private final Pages pages;
    private final Sessions sessions;
    private final AuthSettings auth;
    private final Audit audit;
    private final RefusalEvents refusals;

    SignInResource(Pages pages, Sessions sessions, AuthSettings auth, Audit audit, RefusalEvents refusals) {
        this.pages = pages;
        this.sessions = sessions;
        this.auth = auth;
        this.audit = audit;
        this.refusals = refusals;
    }

    @GET
    @Path("/sign-in")
    public Response form() {
        return auth.enabled() ? form(200, pages.query("next"), null) : Pages.redirect(Links.HOME);
    }

    @POST
    @Path("/sign-in")
    public Response signIn(@Nullable Form sent) {
        Form form = Objects.requireNonNullElse(sent, new Form(Map.of()));
        try {
            sessions.begin(pages.request(), form.text("token"));
            return onTo(form.text("next"));
        } catch (CatalogException e) {
            if (e.kind() != ErrorKind.UNAUTHENTICATED) {
                throw e;
            }
            refusals.besides(audit).turnedAway("POST", Links.SIGN_IN, Outcome.UNAUTHENTICATED, e.getMessage());
            return form(401, form.text("next"), e.getMessage());
        }
    }

    /** {@link Sessions} has been to the issuer and back by now. */
    @GET
    @Path("/sign-in/issuer")
    public Response backFromIssuer() {
        return onTo(pages.query("next"));
    }

    @POST
    @Path("/sign-out")
    public Response signOut() {
        sessions.end(pages.request());
        return Pages.redirect(Links.SIGN_IN);
    }

    private Response form(int status, String next, @Nullable String error) {
        return Response.status(status)
                .type(ErrorPage.HTML)
                .entity(sessions.form(next, null, error))
                .build();
    }

    private static Response onTo(String next) {
        return Pages.redirect(OWN_PAGE.matcher(next).matches() ? next : Links.HOME);
    }
}
