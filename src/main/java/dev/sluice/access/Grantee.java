package dev.sluice.access;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;

/** The name of a principal or of a group. It is matched exactly, since identity providers tell letter cases apart. */
public record Grantee(String name) {
    private static final int MAX_LENGTH = 255;

    public Grantee {
        if (!isValid(name)) {
            throw CatalogException.invalid("The name " + Text.quote(name) + " must have 1 to " + MAX_LENGTH
                    + " characters, no control character and no space at either end, and must not be . or ..");
        }
    }

    public static boolean isValid(String name) {
        return !name.isEmpty()
                && name.codePointCount(0, name.length()) <= MAX_LENGTH
                && name.strip().equals(name)
                && name.chars().noneMatch(Character::isISOControl)
                && Text.isStorable(name)
                && !name.equals(".")
                && !name.equals("..");
    }

    @Override
    public String toString() {
        return name;
    }
}
