package dev.sluice.postgres.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.model.Stamp;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class NamedStatementTest {
    @Inject
    Database database;

    @Test
    void aNameMayRepeatAndColonsInCastsAndQuotedTextAreLeftAlone() {
        assertThat(database.sql("select :a::text || ' it''s :b $0 ' || :ab || :a")
                        .bind("ab", ":a")
                        .bind("a", 1)
                        .one(String.class))
                .isEqualTo("1 it's :b $0 :a1");
    }

    @Test
    void aPathFollowsAccessorsAndKeysAndEndsAtANull() {
        assertThat(database.sql("select concat_ws('/', :map.stamp.by::text, coalesce(:map.absent.by, 'null'))")
                        .bind("map", Map.of("stamp", new Stamp("ana", 1)))
                        .one(String.class))
                .isEqualTo("ana/null");
    }

    @Test
    void aDurationIsAnIntervalWithItsFractionOfASecond() {
        assertThat(database.sql("select (extract(epoch from :pause::interval) * 1000)::bigint")
                        .bind("pause", Duration.ofDays(400).plusMillis(250))
                        .one(Long.class))
                .isEqualTo(Duration.ofDays(400).toMillis() + 250);
    }

    @Test
    void aForgottenParameterIsAnErrorAndNotANull() {
        assertThatThrownBy(() -> database.sql("select :id").hasRows()).hasMessage("Nothing is bound to :id");
    }
}
