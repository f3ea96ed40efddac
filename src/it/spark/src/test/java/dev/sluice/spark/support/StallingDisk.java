package dev.sluice.spark.support;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local disk as Spark commits to it, but a job stalls after it has last found its version free. */
public final class StallingDisk extends DelegateToFileSystem {
    private static final String SETTING = "fs.AbstractFileSystem.file.impl";
    private static final AtomicReference<Stall> NEXT = new AtomicReference<>();

    /** What happens meanwhile. */
    public interface Stall {
        void over(Path draft) throws IOException;
    }

    public StallingDisk(URI uri, Configuration configuration) throws IOException, URISyntaxException {
        super(uri, new Renames(), configuration, "file", false);
    }

    public static void sql(String statement, Stall stall) {
        Spark.session().conf().set(SETTING, StallingDisk.class.getName());
        NEXT.set(stall);
        try {
            Spark.sql(statement);
        } finally {
            Spark.session().conf().unset(SETTING);
        }
    }

    private static final class Renames extends RawLocalFileSystem {
        @Override
        public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to) throws IOException {
            Stall stall = NEXT.getAndSet(null);
            if (stall != null) {
                stall.over(pathToFile(from).toPath());
            }
            return super.rename(from, to);
        }
    }
}
