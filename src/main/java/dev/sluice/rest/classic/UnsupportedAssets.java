package dev.sluice.rest.classic;

import dev.sluice.http.ErrorReply;
import dev.sluice.http.Routes;
import dev.sluice.model.ErrorKind;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;

/** Answers 501 for volumes, functions and models, because clients would read a 404 as "there are none". */
@Singleton
final class UnsupportedAssets {
    void install(@Observes Router router) {
        refuse(router, "volumes", "volumes|temporary-volume-credentials");
        refuse(router, "functions", "functions");
        refuse(router, "models", "models|temporary-model-version-credentials");
    }

    private static void refuse(Router router, String assets, String routes) {
        router.routeWithRegex(Pattern.quote(Routes.CLASSIC) + "/(?:" + routes + ")(?:/.*)?")
                .handler(context -> answer(context, assets));
    }

    private static void answer(RoutingContext context, String assets) {
        ErrorReply.send(
                context, ErrorKind.NOT_IMPLEMENTED, "Sluice is a catalog of tables: " + assets + " are not supported.");
        // Discards the body, so that the connection can carry the next request.
        context.request().resume();
    }
}
