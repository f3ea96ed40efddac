package dev.sluice.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.Stamp;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ExportGaugesTest {
    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final OneExport ledger = new OneExport();
    private final ExportGauges gauges = new ExportGauges(ledger, meters);

    @Test
    void noOldReadingOutlivesAnOutageOfTheDatabase() {
        gauges.run();
        assertThat(starting()).isEqualTo(1);

        ledger.away = true;
        assertThatThrownBy(gauges::run).hasMessage("away");
        assertThat(starting()).isNaN();
        assertThat(meters.find("sluice.export.lag").gauges()).isEmpty();

        ledger.away = false;
        gauges.run();
        assertThat(starting()).isEqualTo(1);
        assertThat(meters.get("sluice.export.lag").gauge().value()).isEqualTo(3);
    }

    private double starting() {
        return meters.get("sluice.exports").tag("state", "STARTING").gauge().value();
    }

    private static final class OneExport implements ExportLedger {
        boolean away;

        @Override
        public List<ExportStatus> all() {
            if (away) {
                throw ErrorKind.UNAVAILABLE.error("away");
            }
            Export.Plan plan = new Export.Plan(ExportFormat.DELTA, Location.parse("/export"), false, null);
            Export export = new Export(
                    new UUID(0, 1),
                    new UUID(0, 2),
                    new Name("e"),
                    plan,
                    new Stamp("test", 0),
                    Cursor.startingAt(0),
                    false,
                    0);
            return List.of(new ExportStatus(export, 2));
        }

        @Override
        public Optional<Export> find(UUID exportId) {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean move(Export seen, Cursor cursor) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void forget(UUID exportId) {
            throw new UnsupportedOperationException();
        }
    }
}
