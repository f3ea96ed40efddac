package dev.sluice.access;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An identified caller. Names are never reused, so a name is an identity. */
public record Principal(String name, Set<String> groups, Role role) {
    public static final String FIRST_ADMINISTRATOR = "admin";

    /** Signs the server's own work. Nobody can take this name. */
    public static final String SERVER = "sluice";

    public enum Role {
        USER,
        ADMINISTRATOR,
        /** Not subject to privileges at all. */
        UNRESTRICTED
    }

    /** The names under which it can hold a grant. */
    public List<String> grantees() {
        return Stream.concat(Stream.of(name), groups.stream()).toList();
    }

    public boolean owns(Securable securable) {
        return name.equals(securable.owner()) || groups.contains(securable.owner());
    }
}
