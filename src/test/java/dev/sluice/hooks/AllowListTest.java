package dev.sluice.hooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sluice.hooks.http.AllowList;
import dev.sluice.hooks.http.Call;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllowListTest {
    @ParameterizedTest
    @CsvSource({
        "https://API.example.com:8443/x, true",
        "https://api.example.com.other.test, false",
        "https://myapi.example.com, false",
        "https://a.b.corp.test, true",
        "https://corp.test, false",
        "https://notcorp.test, false",
        "https://tls.test, true",
        "http://tls.test, false",
        "http://tls.test:443, true",
        "http://[::1]:80, true"
    })
    void comparesHostsAsWritten(String url, boolean allowed) {
        AllowList list = new AllowList(List.of("api.example.com", " *.corp.test", "tls.test:443", "[::1]"));

        assertThat(catchThrowable(() -> list.require(Call.url(url))) == null).isEqualTo(allowed);
    }

    @Test
    void aUrlInPlaceOfAHostStopsTheStart() {
        assertThatThrownBy(() -> new AllowList(List.of("https://a.test"))).hasMessageContaining("without a scheme");
    }
}
