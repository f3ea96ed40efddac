package dev.sluice.hooks.lua;

/** How a script ended. */
public record Verdict(Status status, String message) {
    public enum Status {
        PASSED,
        /** The script called {@code hook.fail}. */
        REFUSED,
        ERROR,
        OUT_OF_TIME,
        OUT_OF_MEMORY;

        /** Whether the script exceeded a limit, so that its worker must be replaced. */
        public boolean isRunaway() {
            return this == OUT_OF_TIME || this == OUT_OF_MEMORY;
        }
    }
}
