# Three instances, a splat over them, and a resource switched on by a condition.
terraform {
  required_providers {
    local = {
      source = "registry.terraform.io/hashicorp/local"
    }
    null = {
      source = "registry.terraform.io/hashicorp/null"
    }
    random = {
      source = "registry.terraform.io/hashicorp/random"
    }
  }
}

locals {
  names = ["api", "build", "cache"]
}

resource "local_file" "user" {
  count = length(local.names)

  filename = "out/user-${count.index}.txt"
  content  = local.names[count.index]
}

resource "null_resource" "crowded" {
  count = length(local.names) > 2 ? 1 : 0

  triggers = {
    ids = join(",", local_file.user[*].id)
  }
}

output "files" {
  value = local_file.user[*].filename
}

output "crowded" {
  value = one(null_resource.crowded[*].id)
}
