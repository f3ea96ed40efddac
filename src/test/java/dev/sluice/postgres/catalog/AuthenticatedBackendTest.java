package dev.sluice.postgres.catalog;

import dev.sluice.testing.Authenticated;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;

/** The contract again with authentication on, which changes how a named caller is resolved. */
@QuarkusTest
@TestProfile(Authenticated.class)
class AuthenticatedBackendTest extends PostgresBackendTest {}
