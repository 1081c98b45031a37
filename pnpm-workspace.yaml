packages:
  - packages/*
  - deploy/image
onlyBuiltDependencies: [esbuild]
# These work without their install scripts. Unless they are named here, every install warns of them.
ignoredBuiltDependencies: ['@alicloud/openapi-core', core-js, protobufjs]
updateNotifier: false
# Without this, an install that must recreate node_modules aborts when there is no terminal.
confirmModulesPurge: false
