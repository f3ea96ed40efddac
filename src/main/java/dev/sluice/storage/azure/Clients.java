package dev.sluice.storage.azure;

import com.azure.core.credential.TokenCredential;
import com.azure.core.http.HttpClient;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import com.azure.storage.file.datalake.DataLakeServiceClient;
import com.azure.storage.file.datalake.DataLakeServiceClientBuilder;
import dev.sluice.model.CloudIdentity;
import dev.sluice.storage.cloud.CloudStore;
import java.time.Duration;

/** The SDK's clients for one store and one identity. */
final class Clients {
    private final ConfiguredAzure store;
    private final HttpClient http;
    private final BlobContainerClient container;
    private final DataLakeServiceClient lake;

    Clients(ConfiguredAzure store, CloudIdentity identity) {
        this.store = store;
        Duration timeout = store.settings().timeout();
        // An upload's response timeout also bounds its writes.
        http = new JdkHttpClientBuilder()
                .connectionTimeout(timeout)
                .responseTimeout(timeout)
                .readTimeout(timeout)
                .writeTimeout(Duration.ZERO)
                .build();
        TokenCredential credential = new SignIn(store, http).as(identity);
        container = blobs().credential(credential).buildClient().getBlobContainerClient(store.container());
        lake = new DataLakeServiceClientBuilder()
                .endpoint(store.endpoint())
                .httpClient(http)
                .retryOptions(retries())
                .credential(credential)
                .buildClient();
    }

    BlobContainerClient container() {
        return container;
    }

    /** Holds nothing of the identity. */
    BlobContainerClient containerWith(String sas) {
        return blobs().sasToken(sas).buildClient().getBlobContainerClient(store.container());
    }

    DataLakeServiceClient lake() {
        return lake;
    }

    private BlobServiceClientBuilder blobs() {
        return new BlobServiceClientBuilder()
                .endpoint(store.endpoint())
                .httpClient(http)
                .retryOptions(retries());
    }

    private static RequestRetryOptions retries() {
        return new RequestRetryOptions(
                RetryPolicyType.EXPONENTIAL,
                CloudStore.ATTEMPTS,
                null,
                Duration.ofMillis(100),
                Duration.ofSeconds(1),
                null);
    }
}
