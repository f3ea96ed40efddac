package dev.sluice.log.preview;

import java.util.List;

/**
 * Some rows of a table, in no particular order.
 *
 * @param columns the first ones, leaving out those of a type that cannot be shown
 * @param columnsLeftOut how many more the table has
 * @param complete whether these are all the rows
 */
public record Preview(long version, List<String> columns, int columnsLeftOut, List<List<Cell>> rows, boolean complete) {

    /** A value, cut short if it is long. */
    public record Cell(String text, boolean isNull) {}
}
