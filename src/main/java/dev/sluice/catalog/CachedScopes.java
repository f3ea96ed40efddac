package dev.sluice.catalog;

import dev.sluice.access.Caller;
import dev.sluice.access.Scope;
import dev.sluice.access.Target;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;

/** The port through which a request asks, without blocking, whether a scope that the built-in backend resolved still holds. */
public interface CachedScopes {
    /** One state of a scope, and of its catalog and schema. It does not keep the table in memory. */
    interface Version {
        /** Roughly the memory that it does keep. */
        int bytes();

        /** Roughly the size of the table's metadata. */
        int tableBytes();

        /**
         * The scope, if it still had this version at some moment after the call began. If empty, resolve the target again.
         *
         * @param loop the caller's event loop
         */
        CompletionStage<Optional<Scope>> confirm(Executor loop);
    }

    /** Empty unless the backend has just resolved this very scope, and has cached it. */
    Optional<Version> versionOf(Caller caller, Target target, Scope scope);
}
