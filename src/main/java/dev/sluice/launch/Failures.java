package dev.sluice.launch;

import dev.sluice.model.CatalogException;
import dev.sluice.postgres.DatabaseProblems;
import dev.sluice.postgres.embedded.EmbeddedDatabaseException;
import io.quarkus.runtime.QuarkusBindException;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.ConfigValidationException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Explains a failed start to the operator. To refuse a setting at start-up, any bean throws Quarkus's
 * {@link ConfigurationException} with the problem and the remedy. Hibernate Validator is not used for the few range checks,
 * because it adds more than a tenth to the time that the server takes to start.
 */
final class Failures {
    private static final Pattern NOT_CONVERTED = Pattern.compile(
            "The config property (\\S+) with the config value \"(.*)\" threw an Exception whilst being converted (.*)",
            Pattern.DOTALL);
    private static final Pattern ABSENT =
            Pattern.compile("The config property (\\S+) is (?:required|defined as the empty).*");
    private static final Pattern CODE = Pattern.compile("SRCFG[0-9]+: ");

    private Failures() {}

    /** Empty unless the operator can fix the failure, in the settings or the environment. */
    static Optional<String> explain(Throwable failure) {
        Throwable cause = failure.getCause();
        if (failure instanceof ConfigValidationException invalid) {
            return Optional.of(IntStream.range(0, invalid.getProblemCount())
                    .mapToObj(index -> reword(invalid.getProblem(index).getMessage()))
                    .distinct()
                    .collect(Collectors.joining("\n")));
        }
        if (failure instanceof QuarkusBindException bind) {
            return Optional.of(new ListenAddress(bind.getHost(), bind.getPort()).explain(cause == null ? bind : cause));
        }
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof ConfigurationException && cause instanceof ConfigValidationException) {
            return explain(cause);
        }
        if (failure instanceof ConfigurationException
                || failure instanceof EmbeddedDatabaseException
                || (failure instanceof CatalogException refused
                        && refused.kind().isRefusal())
                || CODE.matcher(message).lookingAt()) {
            return Optional.of(reword(message));
        }
        return DatabaseProblems.migrating(failure).or(() -> cause == null ? Optional.empty() : explain(cause));
    }

    static String badValue(String setting, String value, String reason) {
        return "%s cannot be \"%s\". %s.".formatted(bothNames(setting), value, reason.replaceFirst("\\.$", ""));
    }

    static String missingValue(String setting) {
        return bothNames(setting) + " is empty. Give it a value.";
    }

    /** SmallRye Config has the setting's name only inside its message. */
    private static String reword(String original) {
        String message = withoutCodes(original);
        Matcher notConverted = NOT_CONVERTED.matcher(message);
        if (notConverted.matches()) {
            return badValue(notConverted.group(1), notConverted.group(2), notConverted.group(3));
        }
        Matcher absent = ABSENT.matcher(message);
        return absent.matches() ? missingValue(absent.group(1)) : message;
    }

    private static String withoutCodes(String message) {
        return CODE.matcher(message).replaceAll("").replaceAll("\\bjava\\.[\\w.]+Exception: ", "");
    }

    private static String bothNames(String setting) {
        return "%s (%s)".formatted(KnownSettings.asVariable(setting), setting);
    }
}
