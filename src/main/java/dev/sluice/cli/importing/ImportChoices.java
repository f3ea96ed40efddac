package dev.sluice.cli.importing;

import dev.sluice.cli.client.Failure;
import picocli.CommandLine.Option;

/** What an import from another server does only when it is asked to. */
public final class ImportChoices {
    @Option(names = "--cut-over", description = "Takes over its managed tables, with their history.")
    public boolean cutOver;

    @Option(
            names = "--discard-unlisted",
            description = "In a cut-over, takes a staged file that it has not ratified for a refused one.")
    boolean discardUnlisted;

    @Option(
            names = "--owners",
            description =
                    "Copies owners too. Use it in the last run, since you can then no longer create in what you gave away.")
    boolean owners;

    @Option(names = "--merge", description = "Also copies the grants and owners that would reach what was made here.")
    boolean merge;

    @Option(names = "--unknown-names", description = "Also grants to names that nobody here has. Each becomes a group.")
    boolean unknownNames;

    @Option(names = "--no-grants", description = "Copies no grants.")
    boolean noGrants;

    public void requireConsistent() {
        if (discardUnlisted && !cutOver) {
            throw Failure.misuse("--discard-unlisted is only for a cut-over. Add --cut-over, or leave it out.");
        }
    }
}
