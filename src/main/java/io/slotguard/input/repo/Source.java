package io.slotguard.input.repo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.manifest.Document;
import io.slotguard.manifest.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * One thing that a repository deploys.
 *
 * @param origin what names it: an Application or the like, or else its own values or kustomization
 * @param files all that it depends on, those of its declaration included
 * @param destination the cluster that it is declared for, or empty
 * @param home the folder that tells it from another copy of the same objects
 * @param recipeAt its recipe, in a copy of the repository at another root
 */
public record Source(
    Place origin,
    Recipe recipe,
    Set<Path> files,
    String destination,
    String home,
    Function<Path, Recipe> recipeAt) {
  public boolean isElsewhere() {
    return recipe instanceof Recipe.Elsewhere;
  }

  public String namespace() {
    return recipe.namespace();
  }

  /** Its manifests, where it needs no rendering. */
  public List<String> plainFiles() {
    return recipe instanceof Recipe.Plain
        ? recipe.files().stream().map(TreeFiles::shown).toList()
        : List.of();
  }

  /** A plain folder's objects get their namespace when they are read. */
  static List<JsonNode> objectsOf(Recipe recipe) {
    List<JsonNode> objects = recipe.render();
    for (JsonNode object : objects) {
      if (!recipe.namespace().isEmpty()
          && Document.of(object).namespaceOr("").isEmpty()
          && object.path("metadata") instanceof ObjectNode metadata) {
        metadata.put("namespace", recipe.namespace());
      }
    }
    return objects;
  }
}
