package dev.sluice.hooks.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ObjectPageTest {
    @Test
    void pagesFollowOneAnotherWhateverTheOrderOfTheFiles() {
        List<String> keys =
                IntStream.range(0, 1_500).mapToObj("out/%04d"::formatted).toList();
        List<String> shuffled = new ArrayList<>(keys);
        shuffled.add("other/file");
        Collections.shuffle(shuffled, new Random(1));

        JsonNode first = page(shuffled, "");
        JsonNode second = page(shuffled, first.get("next_continuation_token").asText());

        assertThat(first.get("is_truncated").asBoolean()).isTrue();
        assertThat(second.get("is_truncated").asBoolean()).isFalse();
        assertThat(first.findValuesAsText("key")).isEqualTo(keys.subList(0, 1_000));
        assertThat(second.findValuesAsText("key")).isEqualTo(keys.subList(1_000, 1_500));
    }

    private static JsonNode page(List<String> keys, String after) {
        ObjectPage page = new ObjectPage("out/", after, "/");
        keys.forEach(key -> page.offer(new ObjectStore.Entry(Location.parse("s3://lake/" + key), 1, 0)));
        return page.reply();
    }
}
