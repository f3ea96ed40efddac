package dev.sluice.console.page;

import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import dev.sluice.http.Routes;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** The console's addresses. Every name is escaped, and none can be a dot or two. */
public final class Links {
    public static final String HOME = Routes.CONSOLE;
    public static final String CATALOGS = HOME + "/catalogs";
    public static final String DROPPED_TABLES = HOME + "/dropped-tables";
    public static final String PRINCIPALS = HOME + "/principals";
    public static final String GROUPS = HOME + "/groups";
    public static final String METASTORE = HOME + "/metastore";
    public static final String LOCATIONS = HOME + "/external-locations";
    public static final String EVENTS = HOME + "/events";
    public static final String TASKS = HOME + "/tasks";
    public static final String SIGN_IN = HOME + "/sign-in";

    private Links() {}

    public static String to(Scope scope) {
        Kind kind = scope.leaf().kind();
        return to(kind, scope.fullName(kind));
    }

    public static String to(Kind kind, String fullName) {
        int dot = fullName.lastIndexOf('.');
        String parent = fullName.substring(0, Math.max(dot, 0));
        String collection = switch (kind) {
            case METASTORE -> HOME;
            case CATALOG -> CATALOGS;
            case SCHEMA -> to(Kind.CATALOG, parent) + "/schemas";
            case TABLE -> to(Kind.SCHEMA, parent) + "/tables";
            case EXTERNAL_LOCATION -> LOCATIONS;
            case STORAGE_CREDENTIAL -> throw new IllegalArgumentException("A storage credential has no page");
        };
        return collection + "/" + escaped(fullName.substring(dot + 1));
    }

    public static String toPrincipal(String name) {
        return PRINCIPALS + "/" + escaped(name);
    }

    public static String toGroup(String name) {
        return GROUPS + "/" + escaped(name);
    }

    /** For a segment of a path, or a parameter's value. */
    public static String escaped(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
