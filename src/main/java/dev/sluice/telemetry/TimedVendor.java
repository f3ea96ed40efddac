package dev.sluice.telemetry;

import dev.sluice.catalog.location.CredentialVendor;
import dev.sluice.catalog.location.StorageAccess;
import dev.sluice.model.CatalogException;
import dev.sluice.model.IcebergConfig;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.annotation.Priority;
import jakarta.decorator.Decorator;
import jakarta.decorator.Delegate;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Times whichever vendor of credentials is installed. */
@Decorator
@Priority(0)
public class TimedVendor implements CredentialVendor {
    private final CredentialVendor vendor;
    private final MeterRegistry meters;

    @Inject
    public TimedVendor(@Delegate CredentialVendor vendor, MeterRegistry meters) {
        this.vendor = vendor;
        this.meters = meters;
    }

    @Override
    public void requireVendable(Location location) {
        vendor.requireVendable(location);
    }

    @Override
    public StorageCredential vend(StorageAccess access) {
        return timed(access, () -> vendor.vend(access));
    }

    @Override
    public List<StorageCredential> vendTogether(List<StorageAccess> accesses) {
        return timed(accesses.get(0), () -> vendor.vendTogether(accesses));
    }

    @Override
    public Optional<IcebergConfig> icebergConfig(StorageCredential credential) {
        return vendor.icebergConfig(credential);
    }

    @Override
    public void checkExternalLocation(Location url, boolean hasCredential) {
        vendor.checkExternalLocation(url, hasCredential);
    }

    @Override
    public boolean hasOwnIdentityIn(Location folder) {
        return vendor.hasOwnIdentityIn(folder);
    }

    private <T> T timed(StorageAccess access, Supplier<T> vending) {
        Timer.Sample sample = Timer.start(meters);
        String outcome = "failed";
        try {
            T vended = vending.get();
            outcome = "vended";
            return vended;
        } catch (CatalogException e) {
            outcome = e.kind().isRefusal() ? "refused" : "failed";
            throw e;
        } finally {
            sample.stop(meters.timer(
                    "sluice.vending", "operation", access.operation().name(), "outcome", outcome));
        }
    }
}
