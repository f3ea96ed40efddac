<!-- Makes Quarkus index this jar, and so find its beans, when another project depends on it. -->
<beans xmlns="https://jakarta.ee/xml/ns/jakartaee"/>
