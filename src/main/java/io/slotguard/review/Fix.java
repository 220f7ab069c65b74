package io.slotguard.review;

import com.fasterxml.jackson.databind.node.ArrayNode;

/**
 * A change of sizes that slotguard has reviewed and would admit, as a JSON Patch on the manifest.
 */
public record Fix(String summary, ArrayNode patch) {}
