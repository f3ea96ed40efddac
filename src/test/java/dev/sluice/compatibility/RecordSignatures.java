package dev.sluice.compatibility;

import dev.sluice.access.Audit;
import dev.sluice.access.Authorizer;
import dev.sluice.access.GrantAuthorizer;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.TableObserver;
import dev.sluice.storage.StoreKind;
import dev.sluice.tasks.TaskHandler;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Prints the signatures of the ports on the class path, and of every type that they reach, to record a release. */
public final class RecordSignatures {
    static final List<Class<?>> ROOTS = List.of(
            Authorizer.class,
            GrantAuthorizer.class,
            Audit.class,
            DeltaBackend.class,
            TableObserver.class,
            TaskHandler.class,
            StoreKind.class);

    /** One of Sluice's types, as {@link Signatures} writes it. */
    private static final Pattern OWN_TYPE =
            Pattern.compile("(?<![\\w.])(access|catalog|model|storage|tasks)\\.[\\w.$]+");

    private RecordSignatures() {}

    public static void main(String[] args) {
        Map<String, Signatures> reached = new TreeMap<>();
        ROOTS.forEach(root -> visit(root, reached));
        reached.forEach((name, signatures) -> {
            System.out.println(name);
            signatures.facts().forEach(fact -> System.out.println("  " + fact));
        });
    }

    static Class<?> load(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            throw new AssertionError("There is no type " + name, e);
        }
    }

    private static void visit(Class<?> type, Map<String, Signatures> reached) {
        if (!Modifier.isPublic(type.getModifiers()) || reached.containsKey(type.getName())) {
            return;
        }
        Signatures signatures = Signatures.of(type);
        reached.put(type.getName(), signatures);
        OWN_TYPE.matcher(String.join(" ", signatures.facts()))
                .results()
                .forEach(name -> visit(load("dev.sluice." + name.group()), reached));
        Stream.of(type.getDeclaredClasses()).forEach(nested -> visit(nested, reached));
        if (type.isSealed()) {
            Stream.of(type.getPermittedSubclasses()).forEach(subtype -> visit(subtype, reached));
        }
    }
}
