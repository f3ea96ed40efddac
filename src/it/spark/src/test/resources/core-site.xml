<?xml version="1.0" encoding="UTF-8"?>
<!-- All that an engine is told about S3. Its keys come from the catalog. support/Minio sets the port. -->
<configuration>
  <property>
    <name>fs.s3.impl</name>
    <value>org.apache.hadoop.fs.s3a.S3AFileSystem</value>
  </property>
  <property>
    <name>fs.s3a.endpoint</name>
    <value>http://127.0.0.1:${test.minio.port}</value>
  </property>
  <property>
    <name>fs.s3a.endpoint.region</name>
    <value>us-east-1</value>
  </property>
  <property>
    <name>fs.s3a.path.style.access</name>
    <value>true</value>
  </property>
  <property>
    <name>fs.s3a.aws.credentials.provider</name>
    <value>org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider</value>
  </property>
  <property>
    <name>fs.s3a.input.stream.type</name>
    <value>classic</value>
  </property>
</configuration>
