/** The packaged server as another process, and the clients that the tests point at it. */
package dev.sluice.spark.support;
