package dev.sluice.compatibility;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What code outside Sluice can rely on in one type, as a line of text for each fact. */
record Signatures(Set<String> facts) {
    private static final String IMPLEMENTABLE = "implementable";
    private static final String REQUIRES = "requires ";
    private static final Set<String> OF_EVERY_OBJECT = Set.of("equals", "hashCode", "toString");

    static Signatures of(Class<?> type) {
        List<String> facts = new ArrayList<>(List.of(declaration(type)));
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class && parent != Record.class)
                .forEach(parent -> facts.add("extends " + parent.getTypeName()));
        for (Constructor<?> constructor : type.getConstructors()) {
            facts.add("new" + list(constructor.getGenericParameterTypes(), Type::getTypeName));
        }
        for (Field field : type.getFields()) {
            facts.add(staticOrNot(field.getModifiers()) + field.getGenericType().getTypeName() + " " + field.getName());
        }
        boolean implementable = !type.isSealed() && !Modifier.isFinal(type.getModifiers());
        if (implementable) {
            facts.add(IMPLEMENTABLE);
        }
        for (Method method : methodsOf(type)) {
            facts.add(signature(method));
            if (implementable && Modifier.isAbstract(method.getModifiers())) {
                facts.add(REQUIRES + method.getName() + list(method.getParameterTypes(), Class::getSimpleName));
            }
        }
        return new Signatures(facts.stream()
                .map(fact -> fact.replaceAll("\\b(dev\\.sluice|java\\.lang|java\\.util)\\.", ""))
                .collect(Collectors.toCollection(TreeSet::new)));
    }

    /** Callers break when a fact no longer holds, and implementers when they must write another method. */
    List<String> breaksIn(Signatures later) {
        Stream<String> lost = facts.stream()
                .filter(fact -> !fact.startsWith(REQUIRES) && !later.facts.contains(fact))
                .map(fact -> "lost " + fact);
        Stream<String> demanded = later.facts.stream()
                .filter(fact -> facts.contains(IMPLEMENTABLE) && fact.startsWith(REQUIRES) && !facts.contains(fact))
                .map(fact -> "now " + fact);
        return Stream.concat(lost, demanded).toList();
    }

    /** The public methods, inherited ones included, that do not come from the JDK. */
    private static List<Method> methodsOf(Class<?> type) {
        return Stream.of(type.getMethods())
                .filter(method -> method.getDeclaringClass().getName().startsWith("dev.sluice."))
                .filter(method -> !method.isSynthetic() && !OF_EVERY_OBJECT.contains(method.getName()))
                .toList();
    }

    /** A record's components are named, because two of one type could otherwise trade places unnoticed. */
    private static String declaration(Class<?> type) {
        String kind = type.isInterface() ? "interface" : "class";
        return (Modifier.isPublic(type.getModifiers()) ? "public " : "")
                + (type.isRecord() ? "record" + list(type.getRecordComponents(), part -> part.getName()) : kind)
                + variables(type.getTypeParameters());
    }

    private static String signature(Method method) {
        Type[] thrown = method.getGenericExceptionTypes();
        return staticOrNot(method.getModifiers())
                + method.getGenericReturnType().getTypeName() + " " + method.getName()
                + variables(method.getTypeParameters())
                + list(method.getGenericParameterTypes(), Type::getTypeName)
                + (thrown.length == 0 ? "" : " throws " + list(thrown, Type::getTypeName));
    }

    private static String variables(TypeVariable<?>[] variables) {
        return Stream.of(variables)
                .map(variable -> "<" + variable + " extends " + list(variable.getBounds(), Type::getTypeName) + ">")
                .collect(Collectors.joining());
    }

    private static String staticOrNot(int modifiers) {
        return Modifier.isStatic(modifiers) ? "static " : "";
    }

    private static <T> String list(T[] items, Function<T, String> name) {
        return Stream.of(items).map(name).collect(Collectors.joining(", ", "(", ")"));
    }
}
