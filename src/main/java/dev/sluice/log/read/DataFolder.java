package dev.sluice.log.read;

import dev.sluice.model.Location;
import java.util.List;
import java.util.regex.Pattern;

/** What its path alone says of a file in a table's folder. */
public final class DataFolder {
    private static final Pattern WRITTEN_BY_DELTA = Pattern.compile(".*\\.parquet|deletion_vector_.*\\.bin");

    private DataFolder() {}

    /** Change data and deletion vectors count. */
    public static boolean looksLikeData(Location table, Location file) {
        return WRITTEN_BY_DELTA.matcher(file.fileName()).matches()
                && namesBelow(table, file).stream().noneMatch(DataFolder::isHiddenName);
    }

    /** As in Spark's VACUUM. A partition folder can start with a dot or an underscore. */
    public static boolean isHiddenName(String name) {
        return (name.startsWith(".") || name.startsWith("_")) && !name.equals("_change_data") && !name.contains("=");
    }

    public static List<String> namesBelow(Location table, Location file) {
        return List.of(file.pathBelow(table).split("/", -1));
    }
}
