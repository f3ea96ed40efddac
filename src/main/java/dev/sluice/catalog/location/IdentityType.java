package dev.sluice.catalog.location;

import dev.sluice.catalog.upgrade.Upgrades;
import dev.sluice.model.JsonValue;
import java.util.Map;

/** A kind of identity that a storage credential can name. Each cloud's package has a bean for each of its own. */
public interface IdentityType {
    /** The field of a storage credential that holds such an identity. */
    String name();

    /** The scheme of the locations that it can reach. */
    String scheme();

    /** The identity's fields, checked. */
    Map<String, String> parse(JsonValue identity);

    /** Whether the cloud can demand an id that the server generates. Without one, a user could name anyone's identity. */
    default boolean takesExternalId() {
        return false;
    }

    /** The level of {@link Upgrades} from which servers can read a credential of this type. */
    default int since() {
        return Upgrades.RELEASE_0_2;
    }
}
