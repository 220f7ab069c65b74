name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yaml

  publish:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - name: Hold the tag against the project's version
        run: |
          version=$(sed -n 's/^version: //p' helm/slotguard/Chart.yaml)
          test "$GITHUB_REF_NAME" = "v$version"
          {
            echo "VERSION=$version"
            echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY,,}"
            echo "CHARTS=oci://ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/charts"
          } >>"$GITHUB_ENV"
      - name: Point the chart and the manifests at the published image
        run: |
          sed -i "s|^  repository: slotguard$|  repository: $IMAGE|" helm/slotguard/values.yaml
          sed -i "s|newName: slotguard}|newName: $IMAGE}|" deploy/kustomization.yaml
          kubectl kustomize deploy | grep -F "$IMAGE:$VERSION"
      - name: Log in to the registry
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
      - name: Pack the chart, so that the build's checksums cover it
        run: helm package helm/slotguard --destination target
      - name: Build the archive and publish the image
        run: mvn -B --no-transfer-progress -DskipTests package jib:build@publish "-Dimage=$IMAGE:$VERSION"
      - name: Publish the chart
        run: helm push "target/slotguard-$VERSION.tgz" "$CHARTS"
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd target
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --notes-file ../CHANGELOG.md \
            "slotguard-$VERSION"*gz "slotguard-$VERSION-sbom.json" THIRD-PARTY.txt SHA256SUMS
