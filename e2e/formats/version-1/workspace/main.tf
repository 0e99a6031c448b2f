terraform {
  required_providers {
    null = { source = "registry.terraform.io/hashicorp/null" }
  }
}

# The largest double is not enough for this.
resource "terraform_data" "item" {
  count = 1
  input = { big = 9007199254740993, secret = sensitive("s"), ports = [for port in [80, 443] : port * 2 if port > 0] }
}

resource "null_resource" "a" {
  triggers = {
    text = <<-EOT
      %{for id in terraform_data.item[*].id}${length(id) > 0 ? "two" : "none"}%{endfor}
    EOT
  }
}

module "part" {
  source     = "./part"
  seed       = null_resource.a.id
  depends_on = [terraform_data.item]
}

output "ids" {
  value = toset([module.part.id])
}
