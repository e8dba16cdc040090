# What the servers and the upgrade Job share. With other limits, profiles or keys, the Job could
# write hashes that the servers refuse. Secrets go in the Secret "saltmill", never here.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

images:
  - name: saltmill
    newName: saltmill
    newTag: 0.1.0

# A changed setting changes this ConfigMap's name, and so rolls the servers.
configMapGenerator:
  - name: saltmill-settings
    literals:
      # Equal to each container's CPU request.
      - SALTMILL_WORKERS=2
      # Each container's memory is this + the heap (256) + the JVM's own (256) + /tmp (32).
      - SALTMILL_MEMORY_BUDGET=512MB
      # With the Secret "saltmill-pepper":
      # - SALTMILL_PEPPER_KEYSTORE=/etc/saltmill/pepper/pepper.p12
      # - SALTMILL_PEPPER_ACTIVE_KEY=none
      # Recommended, once every replica runs a version that knows it; see docs/pepper.md.
      # - SALTMILL_PEPPER_BIND_TENANT=true
