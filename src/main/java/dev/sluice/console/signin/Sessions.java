package dev.sluice.console.signin;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.IdentityAction;
import dev.sluice.console.ConsoleSettings;
import dev.sluice.console.page.Cookies;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Templates;
import dev.sluice.http.Authentication;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.EarlyRefusal;
import dev.sluice.http.Routes;
import dev.sluice.identity.AuthSettings;
import dev.sluice.identity.BearerTokens;
import dev.sluice.identity.CodeFlow;
import dev.sluice.identity.OutsideTokens;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Turns a console request's cookie into its caller. Nothing is stored, so a sign-in works on every replica, and the gate checks at
 * each request that the token behind it still holds. Without a caller, a page fails and the sign-in form is shown.
 */
@Singleton
public final class Sessions {
    static final String WITH_ISSUER = Links.SIGN_IN + "/issuer";

    private static final String COOKIE = "sluice_session";
    private static final int MAX_COOKIE_LENGTH = 4000;
    private static final Set<String> OPEN = Set.of(Links.SIGN_IN, Links.HOME + "/sign-out");

    private final AuthSettings auth;
    private final ConsoleSettings settings;
    private final BearerTokens tokens;
    private final OutsideTokens outsideTokens;
    private final Gate gate;
    private final Cookies cookies;
    private final Templates templates;
    private final @Nullable CodeFlow flow;

    Sessions(
            AuthSettings auth,
            ConsoleSettings settings,
            BearerTokens tokens,
            OutsideTokens outsideTokens,
            CodeFlow.Factory flows,
            Gate gate,
            Cookies cookies,
            Templates templates) {
        this.auth = auth;
        this.settings = settings;
        this.tokens = tokens;
        this.outsideTokens = outsideTokens;
        this.gate = gate;
        this.cookies = cookies;
        this.templates = templates;
        this.flow = flows.at(new CodeFlow.Site(
                        Routes.CONSOLE, WITH_ISSUER, settings.isBehindHttps(), settings.sessionLifetime()))
                .orElse(null);
    }

    /** The sign-in page, which leads on to {@code next}. */
    public String form(String next, @Nullable String problem, @Nullable String tokenError) {
        Map<String, @Nullable Object> data = new HashMap<>();
        data.put("next", next);
        data.put("problem", problem);
        data.put("error", tokenError);
        data.put("issuer", flow == null ? null : WITH_ISSUER + "?next=" + Links.escaped(next));
        return templates.render("sign-in", data);
    }

    /** Whether the request tried to show a sign-in, so that its failure deserves a reason. */
    public boolean wasAttempted(RoutingContext request) {
        return request.normalizedPath().equals(WITH_ISSUER)
                || cookies.get(request, COOKIE).isPresent()
                || !CodeFlow.cookiesOf(request).isEmpty();
    }

    void install(@Observes Router router) {
        if (auth.enabled()) {
            router.route(Routes.CONSOLE + "/*")
                    .order(Authentication.BEFORE_BODY_LIMIT)
                    .handler(this::resume);
        }
    }

    /** The cookie holds a stand-in for an access token, and not the token. Short-lived tokens are kept as they are. */
    void begin(RoutingContext request, String token) {
        String kept = tokens.standInFor(token, settings.sessionLifetime()).orElse(token);
        if (kept.length() > MAX_COOKIE_LENGTH) {
            throw ErrorKind.UNAUTHENTICATED.error("The token is too long for a cookie. Use an access token.");
        }
        try {
            gate.admit(callerOf(kept, request).toCompletableFuture().join(), new IdentityAction.Identify());
        } catch (CompletionException e) {
            throw e.getCause() instanceof CatalogException refusal ? refusal : e;
        }
        CodeFlow.cookiesOf(request).forEach(name -> cookies.remove(request, name));
        cookies.set(request, COOKIE, kept, settings.sessionLifetime());
    }

    void end(RoutingContext request) {
        CodeFlow.cookiesOf(request).forEach(name -> cookies.remove(request, name));
        cookies.remove(request, COOKIE);
    }

    private void resume(RoutingContext request) {
        String path = request.normalizedPath();
        Optional<String> token = cookies.get(request, COOKIE);
        if (flow != null && path.equals(WITH_ISSUER)) {
            cookies.remove(request, COOKIE);
            follow(request, flow.start(request));
        } else if (OPEN.contains(path)) {
            request.next();
        } else if (token.isPresent()) {
            follow(request, callerOf(token.get(), request).thenApply(caller -> new CodeFlow.Step(caller, null)));
        } else if (flow != null && !CodeFlow.cookiesOf(request).isEmpty()) {
            follow(request, flow.resume(request));
        } else {
            request.next();
        }
    }

    private CompletionStage<Caller> callerOf(String token, RoutingContext request) {
        try {
            return tokens.read(token)
                    .map(CompletableFuture::completedStage)
                    .orElseGet(() -> outsideTokens.read(token, request));
        } catch (CatalogException e) {
            return CompletableFuture.failedStage(e);
        }
    }

    private static void follow(RoutingContext request, CompletionStage<CodeFlow.Step> pending) {
        request.request().pause();
        Future.fromCompletionStage(pending, request.vertx().getOrCreateContext())
                .onSuccess(step -> {
                    Caller caller = step.caller();
                    if (caller != null) {
                        CurrentCaller.set(request, caller);
                        request.next();
                    } else if (step.redirect() != null) {
                        request.request().resume();
                        request.redirect(step.redirect());
                    } else {
                        EarlyRefusal.send(request, ErrorKind.UNAUTHENTICATED, "Your sign-in has ended.");
                    }
                })
                .onFailure(failure -> {
                    if ((failure instanceof CompletionException ? failure.getCause() : failure)
                            instanceof CatalogException error) {
                        EarlyRefusal.send(request, error.kind(), error.getMessage());
                    } else {
                        request.fail(failure);
                    }
                });
    }
}
