/** The PostgreSQL server that Sluice runs for itself when it is given no JDBC URL. */
@NullMarked
package dev.sluice.postgres.embedded;

import org.jspecify.annotations.NullMarked;
