# The image of `fleet serve`. Build it in the repository's root:
#   docker build -f replication-examples/Dockerfile -t replication-fleet:1 .
FROM maven:3.9-eclipse-temurin-21 AS build
WORKDIR /source
COPY . .
RUN mvn -B -Dquick -Dmaven.test.skip -Dmaven.javadoc.skip package dependency:copy-dependencies -DincludeScope=runtime

FROM eclipse-temurin:21-jre
COPY --from=build /source/replication-examples/target/dependency/ /source/replication-examples/target/*.jar /app/
USER 1000
EXPOSE 7777/udp
# Java is the first process, so SIGTERM reaches it.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-cp", "/app/*", "dev.replication.examples.Main", "fleet", "serve", "--bind=0.0.0.0", "--keys=/keys/ticket.keys"]
