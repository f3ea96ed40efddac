package dev.sluice.storage.cloud;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Temporary credentials, each reused for the first half of its life. A key must hold all that its credential depends on. */
public final class Leases<K, V> {
    private static final int MAX_LEASES = 10_000;

    public record Lease<V>(V value, Instant expiry) {
        /** Leaves out the value, which is a secret. */
        @Override
        public String toString() {
            return "a credential until " + expiry;
        }
    }

    private record Kept<V>(Lease<V> lease, Instant reusableUntil) {}

    /** With futures, concurrent requests for one key share a single call to the cloud, and its failure too. */
    private final Cache<K, CompletableFuture<Kept<V>>> leases = Caffeine.newBuilder()
            .maximumSize(MAX_LEASES)
            .expireAfterAccess(Duration.ofHours(1))
            .build();

    private final Clock clock;

    public Leases(Clock clock) {
        this.clock = clock;
    }

    /** Fails as the issuer does. */
    public Lease<V> get(K key, Supplier<Lease<V>> issuer) {
        CompletableFuture<Kept<V>> mine = new CompletableFuture<>();
        CompletableFuture<Kept<V>> shared =
                leases.asMap().merge(key, mine, (kept, fresh) -> needsRenewal(kept) ? fresh : kept);
        if (shared == mine) {
            // Runs on this thread. completeAsync passes any failure on to the waiting threads.
            shared = mine.completeAsync(() -> issue(issuer), Runnable::run);
        }
        try {
            return shared.join().lease();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    public void forget(K key) {
        leases.invalidate(key);
    }

    private boolean needsRenewal(CompletableFuture<Kept<V>> kept) {
        return kept.isDone()
                && (kept.isCompletedExceptionally()
                        || !clock.instant().isBefore(kept.join().reusableUntil()));
    }

    private Kept<V> issue(Supplier<Lease<V>> issuer) {
        Instant asked = clock.instant();
        Lease<V> lease = issuer.get();
        return new Kept<>(
                lease, asked.plus(Duration.between(asked, lease.expiry()).dividedBy(2)));
    }
}
