package dev.sluice.catalog;

import dev.sluice.access.Action;
import dev.sluice.access.Audit;
import dev.sluice.access.Authorizer;
import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Scope;
import dev.sluice.catalog.CachedScopes.Version;
import io.quarkus.arc.InjectableInstance;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Admits a read again without blocking a thread, if its scope has not changed since an earlier request made the same read. */
@Singleton
public final class RepeatedReads {
    private final CachedScopes scopes;
    private final Authorizer authorizer;
    private final Audit audit;
    private final boolean possible;

    RepeatedReads(
            CachedScopes scopes,
            InjectableInstance<Authorizer> authorizer,
            InjectableInstance<Audit> audit,
            InjectableInstance<DeltaBackend> backend,
            BeanManager beans) {
        this.scopes = scopes;
        this.authorizer = authorizer.get();
        this.audit = audit.get();
        this.possible = Stream.of(authorizer, audit, backend)
                .map(port -> port.getHandle().getBean())
                .allMatch(bean -> bean.isDefaultBean()
                        && beans.resolveDecorators(bean.getTypes()).isEmpty());
    }

    /** False if an extension supplies or decorates a port on the way. It may block, and must see every call. */
    public boolean arePossible() {
        return possible;
    }

    /** What a later request needs to repeat this read, which the gate has just admitted. */
    public Optional<Version> versionOf(Caller caller, Action read, Scope scope) {
        return scopes.versionOf(caller, read.target(), scope);
    }

    /** Completes on the given executor, after the authorizer and the audit. False if the target must be resolved again. */
    public CompletionStage<Boolean> admit(Caller caller, Action read, Version earlier, Executor executor) {
        return earlier.confirm(executor)
                // Unlike thenApplyAsync, this passes a failure on through the executor too.
                .whenCompleteAsync((scope, failure) -> {}, executor)
                .thenApply(confirmed -> confirmed
                        .map(scope -> new Gate((same, target) -> scope, authorizer, audit).admit(caller, read))
                        .isPresent());
    }
}
