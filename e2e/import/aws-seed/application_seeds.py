"""What runs on the platform."""
import io
import json
import zipfile

from seeding import ACCOUNT, allow, aws, document, network, service_role


def connections():
    ec2 = aws("ec2")
    vpc, _, _ = network()
    group = ec2.create_security_group(GroupName="admin", Description="Admin", VpcId=vpc)["GroupId"]
    rule = {"IpProtocol": "tcp", "FromPort": 22, "ToPort": 22, "IpRanges": [{"CidrIp": "192.0.2.0/24"}]}
    made = ec2.authorize_security_group_ingress(GroupId=group, IpPermissions=[rule])["SecurityGroupRules"]
    yield "vpc_security_group_ingress_rule", made[0]["SecurityGroupRuleId"]
    yield "security_group_rule", f"{group}_ingress_tcp_22_22_192.0.2.0/24"
    other = ec2.create_vpc(CidrBlock="172.21.0.0/16")["Vpc"]["VpcId"]
    yield "vpc_peering_connection", ec2.create_vpc_peering_connection(VpcId=vpc, PeerVpcId=other)["VpcPeeringConnection"]["VpcPeeringConnectionId"]
    yield "vpc_dhcp_options", ec2.create_dhcp_options(DhcpConfigurations=[{"Key": "domain-name", "Values": ["shop.test"]}])["DhcpOptions"]["DhcpOptionsId"]
    yield "ec2_transit_gateway", ec2.create_transit_gateway(Description="hub")["TransitGateway"]["TransitGatewayId"]
    yield "customer_gateway", ec2.create_customer_gateway(BgpAsn=65010, PublicIp="192.0.2.9", Type="ipsec.1")["CustomerGateway"]["CustomerGatewayId"]
    ec2.create_key_pair(KeyName="bastion")
    yield "key_pair", "bastion"


def listeners():
    elb = aws("elbv2")
    vpc, subnets, group = network()
    balancer = elb.create_load_balancer(Name="shop", Subnets=subnets, SecurityGroups=[group])["LoadBalancers"][0]["LoadBalancerArn"]
    target = elb.create_target_group(Name="cart", Protocol="HTTP", Port=8080, VpcId=vpc)["TargetGroups"][0]["TargetGroupArn"]
    forward = [{"Type": "forward", "TargetGroupArn": target}]
    listener = elb.create_listener(LoadBalancerArn=balancer, Protocol="HTTP", Port=80, DefaultActions=forward)["Listeners"][0]["ListenerArn"]
    yield "lb_listener", listener
    paths = [{"Field": "path-pattern", "PathPatternConfig": {"Values": ["/cart/*"]}}]
    yield "lb_listener_rule", elb.create_rule(ListenerArn=listener, Priority=5, Conditions=paths, Actions=forward)["Rules"][0]["RuleArn"]


def websites():
    s3, name = aws("s3"), "shop-site"
    s3.create_bucket(Bucket=name)
    s3.put_bucket_website(Bucket=name, WebsiteConfiguration={"IndexDocument": {"Suffix": "index.html"}})
    yield "s3_bucket_website_configuration", name
    s3.put_bucket_ownership_controls(Bucket=name, OwnershipControls={"Rules": [{"ObjectOwnership": "BucketOwnerPreferred"}]})
    yield "s3_bucket_ownership_controls", name
    yield "s3_bucket_acl", name
    s3.put_object(Bucket=name, Key="index.html", Body=b"hello", ContentType="text/html")
    yield "s3_object", f"{name}/index.html"
    yield "acm_certificate", aws("acm").request_certificate(DomainName="shop.test", ValidationMethod="DNS")["CertificateArn"]
    check = {"Type": "HTTPS", "FullyQualifiedDomainName": "shop.test", "Port": 443, "ResourcePath": "/", "RequestInterval": 30, "FailureThreshold": 3}
    yield "route53_health_check", aws("route53").create_health_check(CallerReference="shop", HealthCheckConfig=check)["HealthCheck"]["Id"]


def distributions():
    origin = {"Id": "site", "DomainName": "shop-site.s3.amazonaws.com", "S3OriginConfig": {"OriginAccessIdentity": ""}}
    behaviour = {"TargetOriginId": "site", "ViewerProtocolPolicy": "redirect-to-https", "MinTTL": 0, "ForwardedValues": {"QueryString": False, "Cookies": {"Forward": "none"}}}
    config = {"CallerReference": "site", "Comment": "Site", "Enabled": True, "Origins": {"Quantity": 1, "Items": [origin]}, "DefaultCacheBehavior": behaviour}
    yield "cloudfront_distribution", aws("cloudfront").create_distribution(DistributionConfig=config)["Distribution"]["Id"]


def functions():
    client, code = aws("lambda"), io.BytesIO()
    with zipfile.ZipFile(code, "w") as archive:
        archive.writestr("index.js", "exports.run = () => {};")
    client.create_function(
        FunctionName="resize", Runtime="nodejs20.x", Handler="index.run", Role=service_role("resize", "lambda"), Timeout=20,
        Code={"ZipFile": code.getvalue()}, Environment={"Variables": {"WIDTH": "640"}}, Publish=True)
    yield "lambda_function", "resize"
    client.create_alias(FunctionName="resize", Name="live", FunctionVersion="1")
    yield "lambda_alias", "resize/live"
    client.add_permission(FunctionName="resize", StatementId="uploads", Action="lambda:InvokeFunction", Principal="s3.amazonaws.com")
    yield "lambda_permission", "resize/uploads"
    aws("sqs").create_queue(QueueName="images")
    yield "lambda_event_source_mapping", client.create_event_source_mapping(FunctionName="resize", EventSourceArn=f"arn:aws:sqs:us-east-1:{ACCOUNT}:images")["UUID"]


def workflows():
    role = service_role("sweep", "scheduler")
    aws("events").create_event_bus(Name="shop")
    yield "cloudwatch_event_bus", "shop"
    aws("scheduler").create_schedule(
        Name="sweep", ScheduleExpression="rate(1 hour)", FlexibleTimeWindow={"Mode": "OFF"}, Target={"Arn": f"arn:aws:sqs:us-east-1:{ACCOUNT}:images", "RoleArn": role})
    yield "scheduler_schedule", "default/sweep"


def http_apis():
    gateway = aws("apigatewayv2")
    api = gateway.create_api(Name="search", ProtocolType="HTTP")["ApiId"]
    yield "apigatewayv2_api", api
    yield "apigatewayv2_route", f"{api}/{gateway.create_route(ApiId=api, RouteKey='GET /search')['RouteId']}"


def sign_in():
    cognito = aws("cognito-idp")
    pool = cognito.create_user_pool(PoolName="staff")["UserPool"]["Id"]
    yield "cognito_user_pool_client", f"{pool}/{cognito.create_user_pool_client(UserPoolId=pool, ClientName='portal')['UserPoolClient']['ClientId']}"
    iam = aws("iam")
    iam.create_user(UserName="reports")
    iam.put_user_policy(UserName="reports", PolicyName="read", PolicyDocument=document(allow("s3:GetObject", "arn:aws:s3:::home/${aws:username}")))
    yield "iam_user_policy", "reports:read"
    yield "iam_access_key", iam.create_access_key(UserName="reports")["AccessKey"]["AccessKeyId"]


def firewalls():
    waf = aws("wafv2")
    seen = {"SampledRequestsEnabled": False, "CloudWatchMetricsEnabled": False, "MetricName": "shop"}
    addresses = waf.create_ip_set(Name="office", Scope="REGIONAL", IPAddressVersion="IPV4", Addresses=["192.0.2.0/24"])["Summary"]
    yield "wafv2_ip_set", f"{addresses['Id']}/office/REGIONAL"
    rule = {"Name": "abroad", "Priority": 0, "Action": {"Block": {}}, "Statement": {"GeoMatchStatement": {"CountryCodes": ["AQ"]}}, "VisibilityConfig": seen}
    acl = waf.create_web_acl(Name="shop", Scope="REGIONAL", DefaultAction={"Allow": {}}, Rules=[rule], VisibilityConfig=seen)["Summary"]
    yield "wafv2_web_acl", f"{acl['Id']}/shop/REGIONAL"


def analytics():
    glue = aws("glue")
    glue.create_database(DatabaseInput={"Name": "sales"})
    yield "glue_catalog_database", f"{ACCOUNT}:sales"
    glue.create_table(DatabaseName="sales", TableInput={"Name": "orders", "StorageDescriptor": {"Location": "s3://shop-site/orders", "Columns": [{"Name": "total", "Type": "int"}]}})
    yield "glue_catalog_table", f"{ACCOUNT}:sales:orders"
    glue.create_job(Name="rollup", Role=service_role("rollup", "glue"), Command={"Name": "glueetl", "ScriptLocation": "s3://shop-site/rollup.py"})
    yield "glue_job", "rollup"


def caches():
    cache = aws("elasticache")
    cache.create_cache_subnet_group(CacheSubnetGroupName="sessions", CacheSubnetGroupDescription="Sessions", SubnetIds=network()[1])
    yield "elasticache_subnet_group", "sessions"
    cache.create_cache_cluster(CacheClusterId="sessions", Engine="redis", EngineVersion="7.1", CacheNodeType="cache.t3.micro", NumCacheNodes=1)
    yield "elasticache_cluster", "sessions"


def tuning():
    aws("rds").create_db_parameter_group(DBParameterGroupName="tuned", DBParameterGroupFamily="postgres16", Description="Tuned")
    yield "db_parameter_group", "tuned"
    keys = [{"AttributeName": "customer", "KeyType": "HASH"}]
    aws("dynamodb").create_table(
        TableName="carts", BillingMode="PAY_PER_REQUEST", KeySchema=[{"AttributeName": "cart", "KeyType": "HASH"}],
        AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in ("cart", "customer")],
        GlobalSecondaryIndexes=[{"IndexName": "by-customer", "KeySchema": keys, "Projection": {"ProjectionType": "ALL"}}])
    yield "dynamodb_table", "carts"


def operations():
    logs = aws("logs")
    logs.create_log_group(logGroupName="cart")
    logs.put_metric_filter(logGroupName="cart", filterName="errors", filterPattern="ERROR", metricTransformations=[{"metricName": "Errors", "metricNamespace": "Shop", "metricValue": "1"}])
    yield "cloudwatch_log_metric_filter", "cart:errors"
    steps = {"schemaVersion": "2.2", "mainSteps": [{"action": "aws:runShellScript", "name": "run", "inputs": {"runCommand": ["uptime"]}}]}
    aws("ssm").create_document(Name="uptime", DocumentType="Command", Content=json.dumps(steps))
    yield "ssm_document", "uptime"


def clusters():
    aws("eks").create_cluster(name="shop", roleArn=service_role("shop-cluster", "eks"), resourcesVpcConfig={"subnetIds": network()[1]})
    yield "eks_cluster", "shop"


SEEDS = [connections, listeners, websites, distributions, functions, workflows, http_apis, sign_in, firewalls, analytics, caches, tuning, operations, clusters]
