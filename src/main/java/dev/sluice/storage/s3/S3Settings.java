package dev.sluice.storage.s3;

import dev.sluice.storage.cloud.StoreSettings;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.util.Map;
import java.util.Optional;

@ConfigMapping(prefix = "sluice")
public interface S3Settings {
    /** The names appear only in messages. */
    Map<String, Store> stores();

    /** Without a URL, these settings are for every bucket that has no others. */
    interface Store extends StoreSettings {
        @WithDefault("us-east-1")
        String region();

        /** Without a role, the store is reached only through external locations, which bring their own. */
        Optional<String> roleArn();

        Optional<String> externalId();

        /** The endpoint that Iceberg loads tell engines, if they reach the store at another address than the server does. */
        Optional<URI> clientEndpoint();

        /** Defaults to the endpoint, where MinIO and Ceph serve STS. */
        Optional<URI> stsEndpoint();

        /** Defaults to true if there is an endpoint. */
        Optional<Boolean> pathStyle();

        /** Defaults to true unless there is an endpoint. */
        Optional<Boolean> kms();

        /** The identity that assumes roles. Without one, the AWS SDK looks in its usual places. */
        Optional<String> accessKeyId();

        Optional<String> secretAccessKey();

        /** False for a store without STS. The server then uses its own keys there, and vends none. */
        @WithDefault("true")
        boolean sts();

        /** Lets a session for a path that a user chose list the keys that start with that path, without its slash. */
        @WithDefault("false")
        boolean listBarePath();
    }
}
