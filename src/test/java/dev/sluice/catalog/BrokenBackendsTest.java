package dev.sluice.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.Action.TableWrite;
import dev.sluice.access.Caller;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.Target;
import dev.sluice.access.TokenHash;
import dev.sluice.model.TableChange;
import dev.sluice.model.Task;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Runs the contract suite on backends with one fault each, to show that the suite finds it. */
class BrokenBackendsTest {
    @Test
    void aSoundBackendFailsNothing() throws Exception {
        assertThat(failedCases(InMemoryBackend::new)).isEmpty();
    }

    @Test
    void forgettingTheHooksRevisionFails() throws Exception {
        class Broken extends InMemoryBackend {
            @Override
            public synchronized Scope resolve(Caller caller, Target target) {
                Scope scope = super.resolve(caller, target);
                return new Scope(scope.principal(), scope.grants(), scope.securables(), scope.table());
            }
        }

        assertThat(failedCases(Broken::new))
                .containsExactlyInAnyOrder(
                        "theHooksRevisionIsNewAfterEveryChangeToAHookFile",
                        "everyScopeThatAHookCanSeeHoldsTheHooksRevision");
    }

    @Test
    void ignoringARevokedTokenFails() throws Exception {
        class Broken extends InMemoryBackend {
            private final Map<TokenHash, InMemoryAccess.Token> everSeen = new HashMap<>();

            @Override
            public synchronized Scope resolve(Caller caller, Target target) {
                everSeen.putAll(access.tokens);
                access.tokens.putAll(everSeen);
                return super.resolve(caller, target);
            }
        }

        assertThat(failedCases(Broken::new)).containsExactly("aRevokedTokenIsRefusedAtOnce");
    }

    @Test
    void givingACallerEverybodysGrantsFails() throws Exception {
        class Broken extends InMemoryBackend {
            @Override
            public synchronized Scope resolve(Caller caller, Target target) {
                return super.resolve(caller, target)
                        .withGrants(access.grants.stream()
                                .map(InMemoryAccess.Assignment::grant)
                                .toList());
            }
        }

        assertThat(failedCases(Broken::new)).contains("aScopeHoldsTheCallersGrantsOnEveryLevelAndNobodyElses");
    }

    @Test
    void queueingTheTasksOfALostSwapFails() throws Exception {
        class Broken extends InMemoryBackend {
            @Override
            public synchronized boolean swap(
                    Permit<? extends TableWrite> permit, TableChange change, List<Task> tasks) {
                taskCounts.merge(permit.table().id(), tasks.size(), Integer::sum);
                return super.swap(permit, change, List.of());
            }
        }

        assertThat(failedCases(Broken::new)).contains("oneOfManySwapsFromARevisionWins");
    }

    /** The names of the cases in which an assertion failed. Any other exception fails this test. */
    private static List<String> failedCases(Supplier<InMemoryBackend> backends) throws Exception {
        List<String> failed = new ArrayList<>();
        for (Method testCase : DeltaBackendContract.class.getMethods()) {
            if (testCase.isAnnotationPresent(Test.class) && !passes(testCase, backends.get())) {
                failed.add(testCase.getName());
            }
        }
        return failed;
    }

    private static boolean passes(Method testCase, InMemoryBackend candidate) throws Exception {
        DeltaBackendContract suite = new DeltaBackendContract() {
            @Override
            protected DeltaBackend backend() {
                return candidate;
            }

            @Override
            protected BackendFixture fixture() {
                return new InMemoryFixture(candidate);
            }
        };
        suite.createSchema();
        try {
            testCase.invoke(suite);
            return true;
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof AssertionError) {
                return false;
            }
            throw e;
        }
    }
}
