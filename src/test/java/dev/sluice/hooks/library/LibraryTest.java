package dev.sluice.hooks.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hooks.lua.TestSandbox;
import dev.sluice.hooks.lua.Verdict;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryTest {
    private static final SmallModules SMALL = new SmallModules();
    private static final TestSandbox LUA = new TestSandbox(
            SMALL.base64(),
            SMALL.hex(),
            SMALL.hmac(),
            SMALL.sha256(),
            SMALL.uuid(),
            new DataModules().json(),
            new DataModules().yaml(),
            new RegexpModule(),
            new UrlModule().url(),
            new TimeModule(Clock.fixed(Instant.parse("2024-02-29T13:04:05.120Z"), ZoneOffset.UTC)));
    private static final String MODULES = """
            local strings, path, time, regexp, uuid = require('strings'), require('path'), require('time'), require('regexp'), require('uuid') \
            local json, yaml, base64, hex = require('encoding/json'), require('encoding/yaml'), require('encoding/base64'), require('encoding/hex') \
            local sha256, hmac, url = require('crypto/sha256'), require('crypto/hmac'), require('net/url') \
            """;

    @AfterAll
    static void stop() {
        LUA.close();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            strings.split('a.b..c', '.') => ["a","b","","c"]
            strings.split('é1', '') => ["é","1"]
            strings.trim('  a b\\n') .. strings.trim(' ') => "a b"
            strings.replace('a.a.a', '.', '%1', 1) => "a%1a.a"
            strings.replace('a.a.a', '.', '', -1) => "aaa"
            strings.replace('ab', '', '-') => "-a-b-"
            {strings.has_prefix('abc', 'ab'), strings.has_suffix('abc', 'ab'), strings.contains('abc', '.')} => [true,false,false]
            path.parse('a/b/c/') => {"base_name":"c","parent":"a/b/"}
            path.parse('c') => {"base_name":"c","parent":""}
            path.join('/', '', 'a/', '/b', 7, 'c/') => "/a/b/7/c/"
            {path.is_hidden('a/_b/c'), path.is_hidden('a/b_'), path.is_hidden('a/.b', '/', '.')} => [true,false,true]
            path.extract_dir_name('a/b/c.txt') => "a/b"
            {regexp.match('b+', 'abbc'), regexp.match('^b', 'abc')} => [true,false]
            regexp.match('(a*)*b', string.rep('a', 50000)) => false
            regexp.match('^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$', uuid.new()) => true
            regexp.match(regexp.quote_meta('a.c'), 'abc') => false
            regexp.compile('a*').find_all('baac', -1) => ["","aa",""]
            regexp.compile('(a)(x)?').find_all_submatch('aaa', 2) => [["a","a",""],["a","a",""]]
            {regexp.compile('[0-9]+').find('ab12'), regexp.compile('x').find_submatch('y')} => ["12",[]]
            json.unmarshal('{"id":9007199254740993,"e":[],"o":{},"n":[1,null,2.5]}') => {"e":[],"id":9007199254740993,"n":[1,null,2.5],"o":{}}
            json.marshal({a = {1}}, {prefix = '>', indent = ' '}) => "{\\n> \\"a\\": [\\n>  1\\n> ]\\n>}"
            yaml.unmarshal('{on: no, n: 12, id: 007, f: 1.5, t: true, q: "1"}') => {"f":1.5,"id":"007","n":12,"on":"no","q":"1","t":true}
            yaml.marshal({a = {1, 'true'}}) => "a:\\n- 1\\n- 'true'\\n"
            {base64.encode('\\255\\254'), base64.url_encode('\\255\\254'), hex.encode(base64.url_decode('__4')), base64.decode('aGk=')} => ["//4=","__4","fffe","hi"]
            hex.encode(sha256.digest('abc')) => "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
            hex.encode(hmac.sign_sha256('what do ya want for nothing?', hex.decode('4a656665'))) => "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
            hex.encode(hmac.sign_sha1('', '')) => "fbdb1d1b18aa6c08324b7d64b71fb76370690e1d"
            url.parse('s3://bucket/a b/c%3D+1?x=%20#f') => {"fragment":"f","host":"bucket","path":"/a b/c=+1","query":"x=%20","scheme":"s3"}
            {url.path_escape('a/b c=d'), url.query_unescape('a+b%21'), url.query_escape('a b&')} => ["a%2Fb%20c=d","a b!","a+b%26"]
            url.build_url('https', 'h:1', 'a b/c', 'x=1', 'f') => "https://h:1/a%20b/c?x=1#f"
            time.format_iso(time.now(), 'Asia/Tokyo') => "2024-02-29T22:04:05+09:00"
            time.format(time.add(time.now(), {hour = 11}), 'Mon Jan _2 3:04:05.000 PM 2006 MST', 'UTC') => "Fri Mar  1 12:04:05.120 AM 2024 UTC"
            time.since(time.parse_iso('2024-02-29T14:04:05+01:00')) => 120000000
            time.parse('20060102', '19700102') => 86400000000000
            """)
    void gives(String expression, String json) {
        assertThat(LUA.print(MODULES + "print(json.marshal(" + expression + "))"))
                .isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            regexp.match('(', '') => is not valid: missing closing )
            regexp.match('((a{1000}){1000}){1000}', '') => repeats too much
            regexp.match('(([)]{1000}[)]){1000}[)]){1000}', '') => repeats too much
            regexp.compile('.').find_all(string.rep('a', 1 << 20)) => over the limit
            json.unmarshal('{"a":') => not valid JSON
            json.unmarshal('') => not valid JSON
            json.unmarshal(string.rep('[', 200)) => nesting depth
            json.marshal(0/0) => cannot be marshalled
            json.marshal('\\255') => not UTF-8
            json.marshal(print) => a function cannot be passed
            yaml.unmarshal('a: &a [*a]') => too large or too deep
            hex.decode('xy') => not valid hexadecimal
            time.parse('2006-01-02', '2023-02-29') => not a valid time
            time.format_iso(0, 'Nowhere') => not a valid time
            strings.split(nil, ',') => string expected, got nil
            require('glue') => there is no module 'glue'; the modules are catalogexport/delta_exporter
            """)
    void refuses(String call, String message) {
        assertThat(LUA.run(MODULES + call).message())
                .startsWith("test.lua:1: ")
                .contains(message)
                .doesNotContain("com.fasterxml");
    }

    @Test
    void endsALongSearchAtTheDeadline() {
        assertThat(LUA.run(
                                "lane",
                                MODULES + "regexp.match('[ab]{1000}c', string.rep('a', 4000000))",
                                Duration.ofMillis(300),
                                Map.of())
                        .status())
                .isEqualTo(Verdict.Status.OUT_OF_TIME);
    }
}
