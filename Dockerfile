ARG NODE_IMAGE=node:24-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /src
COPY . .
RUN npm run build
# Copies the built packages and what they need, at the lockfile's versions, and nothing that only builds or tests them.
RUN npx --yes "$(node -p 'require("./package.json").packageManager')" \
  --filter @prescale/image deploy --prod --config.inject-workspace-packages=true /app

FROM ${NODE_IMAGE}
ENV NODE_ENV=production
COPY --from=build /app /app
# The base image's user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 9464 9090
ENTRYPOINT ["node", "/app/node_modules/@prescale/cli/dist/bin.js"]
CMD ["run", "/etc/prescale/prescale.yaml"]
