package dev.sluice.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.model.ErrorKind;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.configuration.DurationConverter;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.scheduler.Scheduler;
import io.quarkus.scheduler.Trigger;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jboss.logmanager.formatters.PatternFormatter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PeriodicJobsTest {
    private static final String JOB = "The flaky job";
    private static final String WARNING = JOB + " failed, and will be tried again: Run %d is down.";

    private final AtomicInteger runs = new AtomicInteger();
    private final List<String> logged = new CopyOnWriteArrayList<>();
    private final Handler log = new Handler() {
        @Override
        public void publish(LogRecord entry) {
            String message = new PatternFormatter("%s").format(entry);
            if ((message + entry.getThrown()).contains("is down.")) {
                logged.add(message);
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    @Inject
    Scheduler scheduler;

    @BeforeEach
    void listen() {
        Logger.getLogger("").addHandler(log);
    }

    @AfterEach
    void stop() {
        scheduler.unscheduleJob(JOB);
        Logger.getLogger("").removeHandler(log);
    }

    @Test
    void aScheduledJobsFailureIsLoggedOnceUntilItHasSucceeded() {
        scheduler
                .newJob(JOB)
                .setInterval("1s")
                .setConcurrentExecution(Scheduled.ConcurrentExecution.SKIP)
                .setTask(execution -> flaky())
                .schedule();

        assertLoggedOncePerOutage();
    }

    @Test
    void soIsThatOfAJobWithAShortPeriod() {
        PeriodicJobs jobs = new PeriodicJobs();
        jobs.every(Duration.ofMillis(10), JOB, this::flaky);
        try {
            assertLoggedOncePerOutage();
        } finally {
            jobs.stop(new ShutdownEvent(), scheduler);
            scheduler.resume();
        }
    }

    /** A replica that is restarted more often than a job's period must still run the job. */
    @Test
    void noJobOverlapsItselfOrFirstRunsLaterThanThirtySecondsAfterTheStart() {
        List<Scheduled> jobs = scheduler.getScheduledJobs().stream()
                .map(PeriodicJobsTest::annotationOf)
                .toList();

        assertThat(jobs).isNotEmpty().allSatisfy(job -> {
            assertThat(job.concurrentExecution()).isEqualTo(Scheduled.ConcurrentExecution.SKIP);
            assertThat(DurationConverter.parseDuration(job.delayed().isEmpty() ? "0" : job.delayed()))
                    .isLessThanOrEqualTo(Duration.ofSeconds(30));
        });
    }

    private void flaky() {
        int run = runs.incrementAndGet();
        if (run != 3) {
            throw ErrorKind.UNAVAILABLE.error("Run " + run + " is down.");
        }
    }

    private void assertLoggedOncePerOutage() {
        await().atMost(Duration.ofSeconds(30)).until(() -> runs.get() > 5);
        assertThat(logged).containsExactly(WARNING.formatted(1), WARNING.formatted(4));
    }

    private static Scheduled annotationOf(Trigger job) {
        String[] classAndMethod = job.getMethodDescription().split("#", -1);
        try {
            return Class.forName(classAndMethod[0])
                    .getDeclaredMethod(classAndMethod[1])
                    .getAnnotation(Scheduled.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
