package dev.sluice.hooks.file;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;

/**
 * An action file or a script, as it was saved.
 *
 * @param author who last saved it: hooks read with no more than this principal's rights
 * @param revision changes with every save
 */
public record HookFile(Kind kind, String name, String source, String author, long updatedAt, long revision) {
    private static final String SEGMENT = "[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.-]*";
    private static final int MAX_NAME_LENGTH = 255;

    public enum Kind {
        ACTION("action file", SEGMENT),
        SCRIPT("script", SEGMENT + "(/" + SEGMENT + ")*");

        private final String label;
        private final String pattern;

        Kind(String label, String pattern) {
            this.label = label;
            this.pattern = pattern;
        }

        public void requireName(String name) {
            if (name.length() > MAX_NAME_LENGTH || !name.matches(pattern)) {
                throw CatalogException.invalid("The name " + Text.quote(name) + " must be up to " + MAX_NAME_LENGTH
                        + " letters, digits, dots, dashes and underscores"
                        + (this == SCRIPT ? ", with slashes between folders." : "."));
            }
        }

        CatalogException missing(String name) {
            return ErrorKind.NOT_FOUND.error("This catalog has no " + label + " " + Text.quote(name) + ".");
        }
    }
}
