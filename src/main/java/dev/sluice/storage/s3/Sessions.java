package dev.sluice.storage.s3;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.model.Role;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.services.sts.model.Credentials;

/** Assumes roles, and reuses each session for the first half of its life. */
@Singleton
final class Sessions {
    private static final int MAX_CACHED_SESSIONS = 10_000;
    private static final Duration MAX_CHAINED_ROLE_LIFETIME = Duration.ofHours(1);
    private static final int MAX_NAME_LENGTH = 64;

    /**
     * Everything that a session depends on.
     *
     * @param policy null for the server's own session, which has all of the role's permissions
     */
    record Request(Route route, String caller, @Nullable String policy) {}

    record Session(AwsSessionCredentials keys, Instant expiry, Instant reusableUntil) {
        @Override
        public String toString() {
            return "a session until " + expiry;
        }
    }

    /** With futures, concurrent requests for one session share a single call to STS, and its failure too. */
    private final Cache<Request, CompletableFuture<Session>> sessions = Caffeine.newBuilder()
            .maximumSize(MAX_CACHED_SESSIONS)
            .expireAfterAccess(Duration.ofHours(1))
            .build();

    private final Clock clock;

    Sessions(Clock clock) {
        this.clock = clock;
    }

    /** Fails with the SDK's own exceptions. */
    Session get(Request request) {
        CompletableFuture<Session> mine = new CompletableFuture<>();
        CompletableFuture<Session> shared =
                sessions.asMap().merge(request, mine, (kept, fresh) -> needsRenewal(kept) ? fresh : kept);
        if (shared == mine) {
            // Runs on this thread. completeAsync passes any failure on to the waiting threads.
            shared = mine.completeAsync(() -> assume(request), Runnable::run);
        }
        try {
            return shared.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    void forget(Request request) {
        sessions.invalidate(request);
    }

    /** The name shows in the store's access log. */
    static String sessionName(String caller) {
        String name = "sluice-" + caller.replaceAll("[^\\w+=,.@-]", "_");
        return name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH));
    }

    private boolean needsRenewal(CompletableFuture<Session> session) {
        return session.isDone()
                && (session.isCompletedExceptionally()
                        || !clock.instant().isBefore(session.join().reusableUntil()));
    }

    private Session assume(Request request) {
        ConfiguredStore store = request.route().store();
        Role role = request.route().role();
        Duration wanted = store.settings().credentialLifetime();
        boolean capped = wanted.compareTo(MAX_CHAINED_ROLE_LIFETIME) > 0
                && store.clients().identity().resolveCredentials() instanceof AwsSessionCredentials;
        Instant asked = clock.instant();
        Credentials granted = store.clients()
                .sts()
                .assumeRole(call -> call.roleArn(role.arn().text())
                        .externalId(role.externalId())
                        .roleSessionName(sessionName(request.caller()))
                        .policy(request.policy())
                        .durationSeconds((int) (capped ? MAX_CHAINED_ROLE_LIFETIME : wanted).toSeconds()))
                .credentials();
        return new Session(
                AwsSessionCredentials.create(granted.accessKeyId(), granted.secretAccessKey(), granted.sessionToken()),
                granted.expiration(),
                asked.plus(Duration.between(asked, granted.expiration()).dividedBy(2)));
    }
}
