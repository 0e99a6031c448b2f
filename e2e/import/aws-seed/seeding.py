"""What the seeds share. Each seed is a generator of (type, id) pairs for the objects that it makes in moto."""
import functools
import json
import os

import boto3

if not os.environ.get("AWS_ENDPOINT_URL", "").startswith("http://127.0.0.1:"):
    raise SystemExit("AWS_ENDPOINT_URL must name a moto on loopback.")

ACCOUNT = "123456789012"
SECRET = "correct-horse-battery"


@functools.cache
def aws(service):
    return boto3.client(service, region_name="us-east-1")


def document(*statements):
    return json.dumps({"Version": "2012-10-17", "Statement": list(statements)})


def allow(action, resource="*", **more):
    return {"Effect": "Allow", "Action": action, "Resource": resource, **more}


def service_role(name, service):
    trust = {"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": f"{service}.amazonaws.com"}}
    return aws("iam").create_role(RoleName=name, AssumeRolePolicyDocument=document(trust))["Role"]["Arn"]


@functools.cache
def network():
    """A VPC, two subnets and a security group."""
    ec2 = aws("ec2")
    vpc = ec2.create_vpc(CidrBlock="172.20.0.0/16")["Vpc"]["VpcId"]
    zones = {"172.20.1.0/24": "us-east-1b", "172.20.2.0/24": "us-east-1c"}
    subnets = [ec2.create_subnet(VpcId=vpc, CidrBlock=block, AvailabilityZone=zone)["Subnet"]["SubnetId"] for block, zone in zones.items()]
    return vpc, subnets, ec2.create_security_group(GroupName="shop", Description="The shop", VpcId=vpc)["GroupId"]
