"""Networks, storage, identities and messaging."""
import json

from seeding import ACCOUNT, SECRET, allow, aws, document, network, service_role


def networking():
    ec2 = aws("ec2")
    vpc, subnets, group = network()
    yield "vpc", vpc
    for subnet in subnets:
        yield "subnet", subnet
    rules = [{"IpProtocol": "tcp", "FromPort": port, "ToPort": port, "IpRanges": [{"CidrIp": "172.20.0.0/16", "Description": f"port {port}"}]} for port in (80, 8443)]
    ec2.authorize_security_group_ingress(GroupId=group, IpPermissions=[*rules, {"IpProtocol": "-1", "UserIdGroupPairs": [{"GroupId": group}]}])
    yield "security_group", group
    address = ec2.allocate_address(Domain="vpc")["AllocationId"]
    gateway = ec2.create_nat_gateway(SubnetId=subnets[0], AllocationId=address)["NatGateway"]["NatGatewayId"]
    yield "nat_gateway", gateway
    table = ec2.create_route_table(VpcId=vpc)["RouteTable"]["RouteTableId"]
    ec2.create_route(RouteTableId=table, DestinationCidrBlock="0.0.0.0/0", NatGatewayId=gateway)
    yield "route", f"{table}_0.0.0.0/0"
    ec2.associate_route_table(RouteTableId=table, SubnetId=subnets[1])
    yield "route_table_association", f"{subnets[1]}/{table}"
    acl = ec2.create_network_acl(VpcId=vpc)["NetworkAcl"]["NetworkAclId"]
    ec2.create_network_acl_entry(NetworkAclId=acl, RuleNumber=10, Protocol="6", RuleAction="allow", Egress=False, CidrBlock="0.0.0.0/0", PortRange={"From": 22, "To": 22})
    yield "network_acl", acl
    yield "network_interface", ec2.create_network_interface(SubnetId=subnets[0], Groups=[group])["NetworkInterface"]["NetworkInterfaceId"]
    yield "vpc_endpoint", ec2.create_vpc_endpoint(VpcId=vpc, ServiceName="com.amazonaws.us-east-1.s3", VpcEndpointType="Gateway")["VpcEndpoint"]["VpcEndpointId"]


def buckets():
    s3, name = aws("s3"), "shop-assets"
    s3.create_bucket(Bucket=name)
    s3.put_bucket_tagging(Bucket=name, Tagging={"TagSet": [{"Key": "team", "Value": "shop"}]})
    s3.put_bucket_policy(Bucket=name, Policy=document(allow("s3:*", f"arn:aws:s3:::{name}/*", Principal="*")))
    s3.put_bucket_cors(Bucket=name, CORSConfiguration={"CORSRules": [{"AllowedMethods": ["GET"], "AllowedOrigins": ["*"]}]})
    s3.put_bucket_lifecycle_configuration(Bucket=name, LifecycleConfiguration={"Rules": [
        {"ID": "old", "Status": "Enabled", "Filter": {"Prefix": "tmp/"}, "Expiration": {"Days": 30}, "Transitions": [{"Days": 7, "StorageClass": "GLACIER"}]}]})
    s3.put_bucket_encryption(Bucket=name, ServerSideEncryptionConfiguration={"Rules": [{"ApplyServerSideEncryptionByDefault": {"SSEAlgorithm": "AES256"}}]})
    s3.put_public_access_block(Bucket=name, PublicAccessBlockConfiguration={"BlockPublicAcls": True, "IgnorePublicAcls": True})
    for part in ("", "_policy", "_cors_configuration", "_lifecycle_configuration", "_server_side_encryption_configuration", "_public_access_block"):
        yield f"s3_bucket{part}", name


def identities():
    iam = aws("iam")
    service_role("shop-worker", "ec2")
    yield "iam_role", "shop-worker"
    iam.put_role_policy(RoleName="shop-worker", PolicyName="queues", PolicyDocument=document(allow(["sqs:SendMessage", "sqs:ReceiveMessage"])))
    yield "iam_role_policy", "shop-worker:queues"
    iam.create_instance_profile(InstanceProfileName="shop-worker")
    iam.add_role_to_instance_profile(InstanceProfileName="shop-worker", RoleName="shop-worker")
    yield "iam_instance_profile", "shop-worker"
    iam.create_group(GroupName="auditors", Path="/staff/")
    yield "iam_group", "auditors"
    issuer = iam.create_open_id_connect_provider(Url="https://id.shop.test", ClientIDList=["shop"], ThumbprintList=["f" * 40])
    yield "iam_openid_connect_provider", issuer["OpenIDConnectProviderArn"]


def keys():
    key = aws("kms").create_key(Description="orders", KeyUsage="ENCRYPT_DECRYPT")["KeyMetadata"]["KeyId"]
    yield "kms_key", key
    aws("kms").create_alias(AliasName="alias/orders", TargetKeyId=key)
    yield "kms_alias", "alias/orders"
    secret = aws("secretsmanager").create_secret(Name="shop/api", SecretString=SECRET)
    yield "secretsmanager_secret_version", f"{secret['ARN']}|{secret['VersionId']}"
    aws("ssm").put_parameter(Name="/shop/colour", Value="green", Type="String")
    yield "ssm_parameter", "/shop/colour"


def messaging():
    sqs, events = aws("sqs"), aws("events")
    arn = f"arn:aws:sqs:us-east-1:{ACCOUNT}:orders"
    sqs.create_queue(QueueName="orders", Attributes={"VisibilityTimeout": "90"})
    # The provider takes only this form as an id. It still calls moto.
    yield "sqs_queue", f"https://sqs.us-east-1.amazonaws.com/{ACCOUNT}/orders"
    topic = aws("sns").create_topic(Name="orders")["TopicArn"]
    yield "sns_topic_subscription", aws("sns").subscribe(TopicArn=topic, Protocol="sqs", Endpoint=arn)["SubscriptionArn"]
    events.put_rule(Name="nightly", ScheduleExpression="rate(1 day)")
    yield "cloudwatch_event_rule", "nightly"
    events.put_targets(Rule="nightly", Targets=[{"Id": "queue", "Arn": arn}])
    yield "cloudwatch_event_target", "nightly/queue"


def streams():
    aws("kinesis").create_stream(StreamName="clicks", ShardCount=2)
    yield "kinesis_stream", "clicks"


def containers():
    ecs = aws("ecs")
    ecs.create_cluster(clusterName="shop")
    task = ecs.register_task_definition(family="cart", containerDefinitions=[{"name": "cart", "image": "cart:1", "memory": 128}])["taskDefinition"]
    yield "ecs_task_definition", task["taskDefinitionArn"]
    placement = {"awsvpcConfiguration": {"subnets": network()[1], "securityGroups": [network()[2]]}}
    ecs.create_service(cluster="shop", serviceName="cart", taskDefinition="cart:1", desiredCount=2, networkConfiguration=placement)
    yield "ecs_service", "shop/cart"
    aws("ecr").create_repository(repositoryName="cart")
    rule = {"rulePriority": 1, "selection": {"tagStatus": "any", "countType": "imageCountMoreThan", "countNumber": 5}, "action": {"type": "expire"}}
    aws("ecr").put_lifecycle_policy(repositoryName="cart", lifecyclePolicyText=json.dumps({"rules": [rule]}))
    yield "ecr_lifecycle_policy", "cart"


def databases():
    rds = aws("rds")
    rds.create_db_subnet_group(DBSubnetGroupName="shop", DBSubnetGroupDescription="Shop", SubnetIds=network()[1])
    yield "db_subnet_group", "shop"
    rds.create_db_cluster(DBClusterIdentifier="shop", Engine="aurora-postgresql", MasterUsername="shop", MasterUserPassword=SECRET)
    yield "rds_cluster", "shop"


def files():
    system = aws("efs").create_file_system(CreationToken="uploads", Encrypted=True)["FileSystemId"]
    yield "efs_file_system", system


def users():
    pool = aws("cognito-idp").create_user_pool(PoolName="customers")["UserPool"]["Id"]
    yield "cognito_user_pool", pool


def rest_apis():
    gateway = aws("apigateway")
    api = gateway.create_rest_api(name="shop")["id"]
    yield "api_gateway_rest_api", api
    root = gateway.get_resources(restApiId=api)["items"][0]["id"]
    yield "api_gateway_resource", f"{api}/{gateway.create_resource(restApiId=api, parentId=root, pathPart='cart')['id']}"


def scaling():
    ec2 = aws("ec2")
    ec2.create_launch_template(LaunchTemplateName="worker", LaunchTemplateData={"ImageId": "ami-12c6146b", "InstanceType": "t3.small"})
    aws("autoscaling").create_auto_scaling_group(
        AutoScalingGroupName="workers", LaunchTemplate={"LaunchTemplateName": "worker", "Version": "$Latest"},
        MinSize=0, MaxSize=3, VPCZoneIdentifier=",".join(network()[1]))
    yield "autoscaling_group", "workers"


SEEDS = [networking, buckets, identities, keys, messaging, streams, containers, databases, files, users, rest_apis, scaling]
