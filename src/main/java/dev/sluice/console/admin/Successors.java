package dev.sluice.console.admin;

import dev.sluice.access.Grantee;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.form.Form;
import dev.sluice.identity.review.GranteeWarnings;
import jakarta.inject.Singleton;
import java.util.List;

/** Asks for the name that something is handed to. A misspelt one could lock everyone out, so an unknown name takes a tick. */
@Singleton
record Successors(GranteeWarnings warnings) {
    private static final String NAME = "to";
    private static final String ANYWAY = "anyway";

    Dialog askIn(Dialog dialog, String label) {
        return dialog.asks(
                        Field.text(NAME, label).hint("A principal or a group.").mandatory())
                .asks(Field.checkbox(ANYWAY, "Use this name even if it is unknown or disabled", false));
    }

    /** Only a caller who is offered the form may learn whether the name is known. */
    Grantee read(Form form, boolean isOffered) {
        Grantee successor = form.required(NAME, Grantee::new);
        List<String> doubts = isOffered && !form.isChecked(ANYWAY) ? warnings.aboutOne(successor.name()) : null;
        if (doubts != null) {
            throw form.invalid(NAME, String.join(" ", doubts));
        }
        return successor;
    }
}
