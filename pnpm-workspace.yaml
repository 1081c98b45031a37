packages:
  - packages/*
  - deploy/image
onlyBuiltDependencies: [esbuild]
updateNotifier: false
# Without this, an install that must recreate node_modules aborts when there is no terminal.
confirmModulesPurge: false
