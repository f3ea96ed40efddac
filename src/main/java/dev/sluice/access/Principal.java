package dev.sluice.access;

import java.util.Set;

/** An identified caller. Names are never reused, so a name is an identity. */
public record Principal(String name, Set<String> groups, Role role) {
    public static final String FIRST_ADMINISTRATOR = "admin";

    public enum Role {
        USER,
        ADMINISTRATOR,
        /** Not subject to privileges at all. */
        UNRESTRICTED
    }

    public boolean owns(Securable securable) {
        return name.equals(securable.owner()) || groups.contains(securable.owner());
    }
}
