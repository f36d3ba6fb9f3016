#include <stdexcept>

#include "jobs/common/job.hpp"

namespace lanefit::bench {

// CMake writes job_list.inc: a line JOB(NAME) for each jobs/NAME.cpp.
#define JOB(name) Job name##_job();
#include "job_list.inc"
#undef JOB

const std::vector<Job>& get_all_jobs() {
  static const std::vector<Job> jobs = [] {
    std::vector<Job> list;
#define JOB(NAME) list.emplace_back(NAME##_job()).name = #NAME;
#include "job_list.inc"
    return list;
  }();
  return jobs;
}

std::string format_job_names() {
  std::string names;
  for (const Job& job : get_all_jobs()) {
    names += names.empty() ? "" : ", ";
    names += job.name;
  }
  return names;
}

const Job& find_job(const std::string& name) {
  for (const Job& job : get_all_jobs()) {
    if (job.name == name) return job;
  }
  throw std::invalid_argument("there is no job \"" + name +
                              "\"; choose from " + format_job_names());
}

}  // namespace lanefit::bench
