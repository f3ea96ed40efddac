package dev.sluice.export;

/** An export, and the latest version of its table. */
public record ExportStatus(Export export, long tableVersion) {
    public Export.State state() {
        return export.state(tableVersion);
    }

    public long lag() {
        return export.lag(tableVersion);
    }
}
